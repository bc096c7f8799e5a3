// motes on SFML 2.5, 2.6 or 3: a fire follows the mouse, and the wheel zooms the window's view. Esc quits.
#include <motes/motes.hpp>
#include <motes/sfml.hpp>

#include <SFML/Graphics.hpp>

#include <cmath>

namespace {

// Returns false when it is time to quit. This is all that differs between the versions.
bool read_input(sf::RenderWindow& window, sf::Vector2i& mouse, float& wheel) {
#if SFML_VERSION_MAJOR >= 3
    while (const std::optional event = window.pollEvent()) {
        const auto* const key = event->getIf<sf::Event::KeyPressed>();
        if (event->is<sf::Event::Closed>() || (key != nullptr && key->code == sf::Keyboard::Key::Escape)) {
            return false;
        }
        if (const auto* const moved = event->getIf<sf::Event::MouseMoved>()) {
            mouse = moved->position;
        } else if (const auto* const scrolled = event->getIf<sf::Event::MouseWheelScrolled>()) {
            wheel += scrolled->delta;
        }
    }
#else
    for (sf::Event event = {}; window.pollEvent(event);) {
        if (event.type == sf::Event::Closed ||
            (event.type == sf::Event::KeyPressed && event.key.code == sf::Keyboard::Escape)) {
            return false;
        }
        if (event.type == sf::Event::MouseMoved) {
            mouse = {event.mouseMove.x, event.mouseMove.y};
        } else if (event.type == sf::Event::MouseWheelScrolled) {
            wheel += event.mouseWheelScroll.delta;
        }
    }
#endif
    return true;
}

} // namespace

int main() {
    sf::RenderWindow window(sf::VideoMode({640, 480}), "motes");
    window.setFramerateLimit(60);

    motes::World world;
    motes::DrawList list;
    motes::SfmlRenderer particles;
    const motes::Instance fire = world.play(motes::load_builtin_effect("fireball").value());

    sf::Vector2i mouse = {320, 240};
    float wheel = 0;
    for (sf::Clock clock; read_input(window, mouse, wheel);) {
        window.setView(sf::View({0, 0}, sf::Vector2f(window.getSize()) / std::exp2(2 + wheel / 4)));
        const sf::Vector2f place = window.mapPixelToCoords(mouse);
        world.move(fire, {place.x, place.y});
        world.advance(clock.restart().asSeconds());

        window.clear({12, 10, 28});
        world.draw(particles.view_of(window), list);
        particles.draw(window, list);
        window.display();
    }
}
