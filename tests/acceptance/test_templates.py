"""What joulegate writes for other programs, as those read it."""

from example import JOULEGATE, ROOT, ExampleTest, git, run


class TemplatesTest(ExampleTest):
    def test_actionlint_accepts_every_workflow(self) -> None:
        run(self.origin, "mkdir", "shop")
        git(self.origin, "mv", "pom.xml", "shop")
        run(self.origin, JOULEGATE, "init", "-C", "shop", "--ci", "github")
        written = self.origin / ".github/workflows/joulegate-shop.yml"
        ours = [*ROOT.glob(".github/workflows/*.yml"), *ROOT.glob("ci-templates/github/*.yml")]
        run(self.origin, "actionlint", written, *ours)

    def test_actionlint_accepts_the_action_and_knows_its_inputs(self) -> None:
        run(self.origin, "cp", ROOT / "action.yml", ".")
        workflow = self.origin / ".github/workflows/comment.yml"
        workflow.parent.mkdir(parents=True)
        text = (ROOT / "ci-templates/github/joulegate-comment.yml").read_text()
        workflow.write_text(text[: text.index("OWNER")] + "./\n        with:\n          command: comment\n")
        run(self.origin, "actionlint")
        workflow.write_text(workflow.read_text().replace("command:", "comand:"))
        self.assertIn("comand", run(self.origin, "actionlint", exit_code=1))

    def test_fish_and_zsh_complete_flags(self) -> None:
        for shell in ("fish", "zsh"):
            (self.scratch / shell).write_text(run(self.scratch, JOULEGATE, "completion", shell))
        fish = "source fish; complete -C 'joulegate check --no'"
        self.assertIn("--no-comment", run(self.scratch, "fish", "--no-config", "-c", fish))
        zsh = "compdef() {}; compadd() { print -- $@ }; . ./zsh; words=(x check -) CURRENT=3; _joulegate"
        self.assertIn("--no-comment", run(self.scratch, "zsh", "-f", "-c", zsh))
