"""A game's own page for a calculator, alone in the browser and asking the real server."""

MOUNT = """async ([game, name]) => {
    const { post } = await import("/static/js/lib/api.js");
    await (await import("/static/js/lib/messages.js")).loadMessages(game);
    const { benches } = await import(`/games/${game}/calculators.js`);
    benches[name](document.querySelector("main"), (values) => post(`calc/${name}`, values));
}"""


def open_bench(new_page, name, **how):
    game = name.partition(".")[0]
    page = new_page("/", **how)
    page.locator("main article").first.wait_for()
    page.add_style_tag(url=f"/games/{game}/calculators.css")
    page.evaluate(MOUNT, [game, name])
    return page
