# RUN: %python %s
"""Each check has a row in the README and a page, whose examples do what the page says."""

import re
import unittest

from manual_examples import ExampleTest
from user_project import CHECKOUT


class Manual(ExampleTest):
    def test_every_check_is_documented(self):
        listed = re.findall(r"gpu-lambda-(\S+)", self.lint("--list-checks").stdout)
        readme = (CHECKOUT / "README.md").read_text()
        self.assertCountEqual(listed, [page.stem for page in CHECKOUT.glob("docs/checks/*.md")])
        self.assertCountEqual(listed, re.findall(r"^\| \[([\w-]+)\]\(docs/checks/", readme, re.M))

    def test_every_limit_is_documented(self):
        names = re.findall(r'\{"([\w-]+)", \d+\}', (CHECKOUT / "lib/support/Bounds.h").read_text())
        limits = (CHECKOUT / "docs/design.md").read_text().split("## Limits")[1].split("##")[0]
        self.assertEqual(names, re.findall(r"^\| `([\w-]+)` \|", limits, re.M))

    def test_pages(self):
        for page in sorted(CHECKOUT.glob("docs/checks/*.md")):
            with self.subTest(page.name):
                self.check_page(page)

    def test_links(self):
        for page in [CHECKOUT / "README.md", *CHECKOUT.glob("docs/**/*.md")]:
            prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.DOTALL)
            for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", prose):
                linked = page.parent / target if target else page
                self.assertTrue(linked.exists(), f"{page}: {target}")
                if anchor:
                    titles = re.findall(r"^#+ (.*)", linked.read_text().lower(), re.MULTILINE)
                    self.assertIn(anchor, [re.sub(r"[^\w -]", "", title).replace(" ", "-")
                                           for title in titles], page)


unittest.main()
