# RUN: %python %s
"""--format=sarif and --format=github."""

import json
import unittest

from lsp_client import apply_edits
from user_project import BAD, CHECK, GOOD, ProjectTest

# Reaches a message as it is written here.
MARKUP = '#error [a](b) {0} \\[ 100%0A "é" ::stop-commands::x\n'


def position(region, end):
    return {"line": region[end + "Line"] - 1, "character": region[end + "Column"] - 1}


class Sarif(ProjectTest):
    def lint(self, path, status=1, cwd=None):
        done = self.run_command("gpu-lambda-tidy", "--format=sarif", path, status=status, cwd=cwd)
        log = json.loads(done.stdout)
        self.assertEqual(log["version"], "2.1.0")
        [run] = log["runs"]
        return run

    def test_rule_location_note_and_fix(self):
        text = BAD.replace("  struct", "  /* é𝜆 */ struct")
        source = self.write("src/a b.cu", text)
        run = self.lint(source.name, cwd=source.parent)
        [result] = run["results"]
        rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
        self.assertEqual((rule["id"], result["ruleId"]), (CHECK, CHECK))
        self.assertIn(rule["fullDescription"]["text"], rule["help"]["text"])
        self.assertIn("local", rule["fullDescription"]["text"])
        self.assertEqual(result["locations"][0]["physicalLocation"], {
            "artifactLocation": {"uri": "src/a%20b.cu", "uriBaseId": "%SRCROOT%"},
            "region": {"startLine": 3, "startColumn": text.splitlines()[2].index("Local") + 1}})
        self.assertEqual(run["originalUriBaseIds"]["%SRCROOT%"]["uri"], self.root.as_uri() + "/")
        [note] = result["relatedLocations"]
        self.assertEqual(note["physicalLocation"]["region"]["startLine"], 4)

        [change] = result["fixes"][0]["artifactChanges"]
        edits = [{"range": {end: position(r["deletedRegion"], end) for end in ("start", "end")},
                  "newText": r["insertedContent"]["text"]} for r in change["replacements"]]
        self.run_command("gpu-lambda-tidy", "--fix", source, status=1)
        self.assertEqual(apply_edits(text, edits), source.read_text())

    def test_fingerprints_differ_and_survive_edits_and_a_move(self):
        def fingerprints():
            return [r["partialFingerprints"]["gpuLambda/v1"] for r in self.lint("a.cu")["results"]]

        text = BAD + "namespace again {\n" + BAD + "}\n"
        self.write("a.cu", text)
        before = fingerprints()
        self.assertEqual(len(set(before)), 2)
        self.root = self.root.rename(self.home / "moved")
        self.write("a.cu", "// A new line.\n" + text.replace("  struct", "\tstruct"))
        self.assertEqual(fingerprints(), before)

    def test_source_text_stays_text(self):
        self.write("a.cpp", MARKUP)
        [result] = self.lint("a.cpp")["results"]
        self.assertEqual(result["level"], "error")
        self.assertEqual(result["message"]["text"],
                         r'\[a\](b) {{0}} \\\[ 100%0A "é" ::stop-commands::x')

    def test_clean_differs_from_not_analysed(self):
        self.write("a.cu", GOOD)
        run = self.lint("a.cu", status=0)
        self.assertEqual(run["results"], [])
        self.assertTrue(run["invocations"][0]["executionSuccessful"])
        self.write_database(self.root / "a.cu", "--options-file", "gone.rsp")
        [invocation] = self.lint("a.cu", status=2)["invocations"]
        self.assertFalse(invocation["executionSuccessful"])
        self.assertIn("gone.rsp", invocation["toolExecutionNotifications"][0]["message"]["text"])


class Annotations(ProjectTest):
    def lint(self, path, status=1):
        done = self.run_command("gpu-lambda-tidy", "--format=github", path, status=status)
        return done.stdout.splitlines()

    def test_finding_is_one_line_with_its_notes(self):
        [line] = self.lint(self.write("src/a,b:c.cu", BAD))
        self.assertRegex(line, rf"^::warning file=src/a%2Cb%3Ac.cu,line=3,col=10,title={CHECK}::"
                               r"'Local' .*%0Asrc/a,b:c.cu:4: note: ")

    def test_source_text_stays_text(self):
        [line] = self.lint(self.write("a.cpp", MARKUP))
        self.assertEqual(line, "::error file=a.cpp,line=1,col=2,title=clang-diagnostic-error::"
                               r'[a](b) {0} \[ 100%250A "é" ::stop-commands::x')

    def test_not_analysed(self):
        [line] = self.lint("absent\n.cu", status=2)
        self.assertEqual(line,
                         "::error file=absent%0A.cu,title=not analysed::no such file or folder")


unittest.main()
