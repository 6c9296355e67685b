"""`check` and `merge` with the variables of a Gitea job, against a real Gitea and a private repository."""

import json
import time
from typing import Any

import gitea_server
from example import JOULEGATE, SHIPPING, ExampleTest, commit, git, run

REPOSITORY = "repos/owner/shop"


class GiteaTest(ExampleTest):
    def setUp(self) -> None:
        super().setUp()
        self.gitea = self.enterContext(gitea_server.running())
        self.owner = self.gitea.add_user("owner")
        self.bot = self.gitea.add_user("bot")
        self.gitea.call(self.owner, "user/repos", {"name": "shop", "private": True})
        self.gitea.call(self.owner, f"{REPOSITORY}/collaborators/bot", {"permission": "write"}, "PUT")
        self.remote = self.gitea.url.replace("//", f"//owner:{self.owner}@") + "/owner/shop.git"
        git(self.origin, "push", "--quiet", self.remote, "main")

    def wait_for(self, path: str, text: str) -> Any:
        """Gitea takes in a push a little later."""
        for _ in range(300):
            if text in json.dumps(answer := self.gitea.call(self.owner, path)):
                return answer
            time.sleep(0.2)
        raise AssertionError(f"{path} never held {text}")

    def push(self, head: str) -> None:
        git(self.origin, "push", "--quiet", self.remote, "topic")
        self.wait_for(f"{REPOSITORY}/branches", head)

    def check(self, head: str, commit_tests: str = "off") -> str:
        event = self.scratch / "event.json"
        event.write_text(json.dumps({"pull_request": self.wait_for(f"{REPOSITORY}/pulls/1", head)}))
        clone = self.shallow_clone("topic", self.remote)
        git(clone, "remote", "set-url", "origin", f"{self.gitea.url}/owner/shop.git")
        variables = {
            "GITEA_ACTIONS": "true",
            "GITHUB_API_URL": f"{self.gitea.url}/api/v1",
            "GITHUB_BASE_REF": "main",
            "GITHUB_EVENT_NAME": "pull_request",
            "GITHUB_EVENT_PATH": str(event),
            "GITHUB_REF": "refs/pull/1/head",
            "GITHUB_REPOSITORY": "owner/shop",
            "GITHUB_SERVER_URL": self.gitea.url,
            "GITHUB_SHA": head,
            "JOULEGATE_COMMIT_TESTS": commit_tests,
            "JOULEGATE_TOKEN": self.bot,
        }
        log = run(clone, JOULEGATE, "check", "--state-dir", self.scratch / "state", variables=variables)
        self.assertNotIn(self.bot, log)
        return log

    def comments(self) -> Any:
        return self.gitea.call(self.owner, f"{REPOSITORY}/issues/1/comments")

    def night(self) -> str:
        git(self.origin, "clean", "--quiet", "--force", "src")
        state = ("--state-dir", self.scratch / "state")
        run(
            self.origin,
            JOULEGATE,
            "regenerate",
            "--budget",
            "9000evals",
            "--report-dir",
            self.scratch / "shard",
            *state,
        )
        variables = {
            "GITEA_ACTIONS": "true",
            "GITHUB_API_URL": f"{self.gitea.url}/api/v1",
            "GITHUB_REF": "refs/heads/main",
            "GITHUB_REPOSITORY": "owner/shop",
            "GITHUB_SERVER_URL": self.gitea.url,
            "JOULEGATE_TOKEN": self.bot,
        }
        flags = ("--pull-requests", "--nightly-files", "2", *state)
        return run(self.origin, JOULEGATE, "merge", self.scratch / "shard", *flags, variables=variables)

    def test_a_nightly_pull_request_is_kept_until_it_is_declined(self) -> None:
        self.assertIn("Opened pull request 1", self.night())
        first = self.wait_for(f"{REPOSITORY}/pulls/1/files", "GeneratedTest")
        self.assertEqual(len(first), 2)
        self.assertIn("is up to date", self.night())

        pull = self.gitea.call(self.owner, f"{REPOSITORY}/pulls/1", {"state": "closed"}, "PATCH")
        self.gitea.call(self.owner, f"{REPOSITORY}/branches/{pull['head']['ref']}", method="DELETE")
        self.assertIn("Opened pull request 2", self.night())
        (third,) = self.wait_for(f"{REPOSITORY}/pulls/2/files", "GeneratedTest")
        self.assertNotIn(third["filename"], [each["filename"] for each in first])

    def test_a_second_push_updates_the_comment_and_gets_its_tests(self) -> None:
        (self.origin / "NOTES.md").write_text("Fees will rise.\n")
        self.push(head := commit(self.origin))
        self.gitea.call(self.owner, f"{REPOSITORY}/pulls", {"title": "Fees", "head": "topic", "base": "main"})
        copy = "A copy\n\n<!-- joulegate -->"
        self.gitea.call(self.owner, f"{REPOSITORY}/issues/1/comments", {"body": copy})

        self.assertIn("commented on pull request 1", self.check(head))
        _, first = self.comments()
        self.assertIn("Only documentation changed", first["body"])

        self.push(head := self.propose(SHIPPING))
        self.assertIn("updated the comment", self.check(head, commit_tests="new"))
        theirs, second = self.comments()
        self.assertEqual(theirs["body"], copy)
        self.assertEqual(second["id"], first["id"])
        self.assertIn("Branch coverage", second["body"])

        git(self.origin, "pull", "--quiet", "--ff-only", self.remote, "topic")
        self.assertIn("pushed to this branch as " + git(self.origin, "rev-parse", "HEAD"), second["body"])
        self.assertEqual(
            git(self.origin, "diff", "--name-only", head),
            "src/test/java/com/example/shop/ShippingGeneratedTest.java",
        )
