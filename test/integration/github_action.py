# RUN: %python %s
"""Runs the step of action.yml as GitHub's runner would."""

import json
import re
import unittest

import yaml
from user_project import BAD, CHECK, CHECKOUT, GOOD, ProjectTest, only_with

ACTION = yaml.safe_load((CHECKOUT / "action.yml").read_text())


class Action(ProjectTest):
    def run_action(self, given, status):
        self.assertLessEqual(given.keys(), ACTION["inputs"].keys())
        inputs = {name: spec["default"] for name, spec in ACTION["inputs"].items()} | given
        [step] = ACTION["runs"]["steps"]
        self.set_environment(GITHUB_ACTION_PATH=CHECKOUT, **{
            name: re.sub(r"\$\{\{ inputs\.(\S+) }}", lambda match: inputs[match[1]], value)
            for name, value in step["env"].items()})
        return self.run_command(step["shell"], "-e", "-c", step["run"], status=status).output

    def test_no_inputs(self):
        self.write("src/a.cu", BAD)
        self.assertIn("::warning file=src/a.cu,line=3,", self.run_action({}, status=1))

    def test_paths_and_args_are_lines(self):
        self.write("a $(b).cu", only_with("OFF") + GOOD)
        self.write("other.cu", BAD)
        output = self.run_action({"paths": "a $(b).cu\n", "args": "--\n-DX=a b\n"}, status=0)
        self.assertIn("1 file, 0 findings", output)

    def test_sarif_without_failing(self):
        self.write_database(self.write("a.cu", only_with("ON")), "-DON", folder="elsewhere")
        self.run_action({"build-path": "elsewhere", "sarif-file": "reports/a.sarif",
                         "fail-on-findings": "false"}, status=0)
        [run] = json.loads((self.root / "reports/a.sarif").read_text())["runs"]
        self.assertEqual([result["ruleId"] for result in run["results"]], [CHECK])

    def test_not_analysed_always_fails(self):
        output = self.run_action({"paths": "absent.cu", "fail-on-findings": "false"}, status=2)
        self.assertIn("::error file=absent.cu", output)

    def test_package(self):
        self.remove_tool_from_path()
        self.write("a.cu", BAD)
        self.assertIn(CHECK, self.run_action({"package": str(self.write_archive())}, status=1))

    def test_bad_package_is_an_error_though_the_tool_is_on_path(self):
        self.write("a.cu", GOOD)
        self.assertIn("'absent.tar.gz' is no file",
                      self.run_action({"package": "absent.tar.gz"}, status=2))
        for _ in range(2):
            self.assertIn("is no archive or wheel", self.run_action({"package": "a.cu"}, status=2))

    def test_bad_input(self):
        self.assertIn("true or false", self.run_action({"fail-on-findings": "no"}, status=2))


unittest.main()
