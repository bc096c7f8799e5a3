import { init } from "motes";
import { render } from "preact";
import { App } from "./shell/App";
import { followAddress } from "./state/navigation";
import "./styles/index.css";

try {
  await init();
  await followAddress();
  render(<App />, document.body);
} catch (error) {
  render(
    <p class="fatal" role="alert">
      The editor could not start. It needs a browser with WebAssembly SIMD, and a web server. {String(error)}
    </p>,
    document.body,
  );
}
