import { defineConfig } from "vite";

export default defineConfig({
  base: "./", // So that it can be served from any folder.
  build: {
    outDir: "../../build/editor",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    license: { fileName: "licenses.md" },
  },
  worker: { format: "es" },
});
