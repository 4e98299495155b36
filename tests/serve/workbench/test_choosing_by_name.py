def test_a_key_point_typed_in_full_is_the_first_choice(browser, serve, town):
    labels = ["“the community developed packages”", "“Community”"]
    with serve(town) as url, browser.new_page() as page:
        page.goto(url)
        page.evaluate(
            """async (labels) => (await import("./dialogs.js")).pick(
                "Merge into", labels.map((label) => ({label})), (it) => (window.chosen = it.label)
            )""",
            labels,
        )
        page.keyboard.type("community\n")
        assert page.evaluate("chosen") == "“Community”"
