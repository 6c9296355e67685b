"""The action and its templates under act, on the host, from a clone of depth 1."""

import json
from pathlib import Path

from example import CART, JOULEGATE, ROOT, ExampleTest, commit, git, package, run
from recorder import TOKEN, recording

STAND_INS = ("cache@v5", "download-artifact@v7", "setup-java@v6", "upload-artifact@v7")
SHOW_OUTPUTS = """
      - if: always()
        env:
          OUTPUTS: ${{ toJSON(steps.gate.outputs) }}
        run: echo "$OUTPUTS" >"$STORE/outputs.json"
"""


class ActionTest(ExampleTest):
    def setUp(self) -> None:
        super().setUp()
        self.server = self.enterContext(recording(self.propose()))
        self.release = f"{self.server.url}/{package('*.tar.gz').name}"
        self.store = self.scratch / "store"
        self.store.mkdir()
        # act copies an action's whole folder, which here would include the build.
        self.action = self.scratch / "action"
        self.action.mkdir()
        parts = ("CMakeLists.txt", "action.yml", "ci-templates", "cmake", "config", "scripts", "src")
        run(ROOT, "cp", "-R", *parts, self.action)

    def act(
        self,
        template: str,
        event: str,
        payload: object,
        branch: str,
        inputs: dict[str, str],
        token: str = TOKEN,
        exit_code: int = 0,
    ) -> str:
        text = (ROOT / "ci-templates/github" / template).read_text()
        reference = text[text.index("OWNER/") :].split()[0]
        lines = "".join(f"          {name}: {json.dumps(value)}\n" for name, value in inputs.items())
        step = f"uses: {reference}\n"
        text = text.replace(f"{step}        with:\n", step).replace(
            step, f"id: gate\n        {step}        with:\n{lines}"
        )
        (self.scratch / "workflow.yml").write_text(text + SHOW_OUTPUTS)
        (self.scratch / "event.json").write_text(json.dumps(payload))
        stand_ins = Path(__file__).parent / "stand-ins"
        flags = [f"--local-repository=actions/{name}={stand_ins / name.split('@')[0]}" for name in STAND_INS]
        flags += [
            f"--local-repository={reference}={self.action}",
            f"--workflows={self.scratch}/workflow.yml",
            f"--eventpath={self.scratch}/event.json",
            f"--action-cache-path={self.scratch}/act",
            f"--secret=GITHUB_TOKEN={token}",
            f"--env=GITHUB_API_URL={self.server.url}/api/v3",
            "--env=GITHUB_REPOSITORY=acme/shop",
            f"--env=STORE={self.store}",
            "--platform=ubuntu-24.04=-self-hosted",
            "--no-cache-server",
        ]
        variables = {"ACT_DISABLE_VERSION_CHECK": "1"}
        return run(self.shallow_clone(branch), "act", event, *flags, variables=variables, exit_code=exit_code)

    def pull_request(self) -> object:
        head = {"sha": self.server.head, "ref": "topic", "repo": {"full_name": "stranger/shop"}}
        return {
            "number": 7,
            "pull_request": {"number": 7, "base": {"sha": self.base, "ref": "main"}, "head": head},
        }

    def test_a_fork_is_checked_with_warm_caches_and_gets_its_comment_from_the_second_workflow(self) -> None:
        inputs = {"release": self.release}
        self.act("joulegate-warm.yml", "push", {"ref": "refs/heads/main"}, "main", inputs)

        git(self.origin, "switch", "--quiet", "--create", "merged", "main")
        git(self.origin, "merge", "--quiet", "--no-ff", "--no-edit", "topic")
        log = self.act("joulegate.yml", "pull_request", self.pull_request(), "merged", inputs, "read-only", 1)
        self.assertEqual(log.count("cache-hit=true"), 2, "joulegate and the base's build")
        self.assertRegex(log, rf"::error file={CART},line=\d+,title=More energy")
        self.assertIn("the comment was not posted", log)
        self.assert_caught_the_cart(self.store / "joulegate-report")
        outputs = json.loads((self.store / "outputs.json").read_text())
        self.assertEqual(outputs["verdict"], "fail")
        self.assertGreater(float(outputs["energy-ratio"]), 1.2)
        self.assertEqual([name for name, value in outputs.items() if not value], [])

        ended = {"id": 55, "event": "pull_request", "conclusion": "failure", "head_sha": self.server.head}
        payload = {"workflow_run": ended | {"head_repository": {"full_name": "stranger/shop"}}}
        self.act("joulegate-comment.yml", "workflow_run", payload, "main", inputs)
        (comment,) = self.server.comments
        self.assertIn("joulegate: failed", comment)
        self.assertIn("gh run download 55", comment)

    def test_the_nightly_shards_are_merged_and_the_state_of_all_is_kept(self) -> None:
        inputs = {"binary": str(JOULEGATE), "budget": "9000evals", "pull-requests": "false"}
        self.act("joulegate-nightly.yml", "schedule", {}, "main", inputs)
        self.assertEqual((self.store / "joulegate-report/tests.patch").read_text().count("new file"), 3)
        (state,) = self.store.glob("joulegate-nights-*-merge-*/nights-*")
        self.assertEqual(len(list(state.glob("classes-1/*"))), 3)
        self.assertTrue((state / "history.jsonl").exists())

    def test_a_given_binary_comments_by_itself(self) -> None:
        git(self.origin, "switch", "--quiet", "--force-create", "topic", "main")
        (self.origin / "NOTES.md").write_text("Fees will rise.\n")
        self.server.head = commit(self.origin)
        self.act("joulegate.yml", "pull_request", self.pull_request(), "topic", {"binary": str(JOULEGATE)})
        (comment,) = self.server.comments
        self.assertIn("Only documentation changed", comment)

    def test_a_release_with_another_checksum_is_not_run(self) -> None:
        inputs = {"release": self.release, "sha256": "0" * 64}
        log = self.act("joulegate.yml", "pull_request", self.pull_request(), "topic", inputs, exit_code=1)
        self.assertIn("does not match its checksum", log)
        self.assertEqual(self.server.comments, [])

    def test_an_input_stays_text(self) -> None:
        inputs = {
            "binary": str(JOULEGATE),
            "working-directory": '"; touch "$STORE/ran"; "$(touch "$STORE/ran")',
        }
        log = self.act("joulegate.yml", "pull_request", self.pull_request(), "topic", inputs, exit_code=1)
        self.assertIn("cannot enter", log)
        self.assertFalse((self.store / "ran").exists())
