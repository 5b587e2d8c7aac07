"""`harness improve`, from the command to the commits."""

import hashlib
import json
import os
import pty
import random
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from harness.project.suites.loading import load_suite
from harness.project.targets import find_target
from tests.support import extensions
from tests.support.endpoint import CITE_RULE, Reply, capable, citing_agent, proposing, reads_for_a_citation, verdict
from tests.support.project import CITES, GOAL, KEY, SCENARIOS, SKILL, SKILL_FOLDER, SKILL_TEXT, SUITE, TARGET

SCHEMAS = Path(__file__).parents[2] / "schemas"
APPEND = f"pathlib.Path('SKILL.md').open('a').write('- {CITE_RULE}\\n')"


def statuses(done):
    return [candidate["status"] for candidate in done.json["candidates"]]


class TestARunThatPasses:
    def test_one_explained_commit_lands(self, landed):
        result = landed.first_run.json
        assert (landed.first_run.code, result["outcome"], result["patch"]) == (0, "PASS", None)
        assert result["landed"] == [landed.git("rev-parse", "HEAD")]
        assert landed.read(SKILL) == f"{SKILL_TEXT}- {CITE_RULE}\n"
        message = " ".join(landed.git("log", "-1", "--format=%B").split())
        assert all(
            words in message
            for words in ("fix(cite): cite the", "`cites` failed in 4 of 4", "iteration 1", "without it")
        )
        assert len(landed.git("log", "-1", "--format=%s")) <= 72
        assert (landed.git("status", "--porcelain"), landed.git("branch")) == ("", "* main")
        assert len(landed.git("worktree", "list").splitlines()) == 1

    def test_its_files_fit_their_schemas(self, landed):
        folder = landed.run_folder
        documents = {
            name: [json.loads((folder / f"{name}.json").read_text())]
            for name in ("goal-spec", "progress", "summary", "verification-contract")
        }
        documents |= {name: landed.rows(f"*{name}.jsonl") for name in ("interrogation-log", "score", "intermediate")}
        documents["receipt"] = [json.loads(path.read_text()) for path in landed.root.glob(f"receipts/{TARGET}/*.json")]
        for name, values in documents.items():
            assert values, name
            for value in values:
                jsonschema.validate(value, json.loads((SCHEMAS / f"{name}.schema.json").read_text()))
        (progress,) = documents["progress"]
        assert progress["original_goal_hash"] == hashlib.sha256(GOAL.encode()).hexdigest()
        assert (progress["status"], len(documents["intermediate"])) == ("completed", progress["iteration"] + 1)

    def test_the_report_claims_only_what_was_shown(self, landed):
        report = landed.run("report").out
        assert "Better on new tasks" in report and "held-out tasks" in report
        assert "decided by openai-api/test/verifier" in report and "at most 5% of runs" in report

    def test_no_key_is_stored(self, landed):
        assert not [path for path in landed.root.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]


def test_a_second_run_gives_the_proposer_the_same_failures(project, endpoint):
    endpoint.models["proposer"] = lambda _: '{"edits": []}'
    first, second = project.improve().json, project.improve().json
    briefs = [json.loads(request.asked)["brief"] for request in endpoint.asked("proposer")]
    one, two = (brief["failures"] for brief in briefs if brief["candidate"] == 1)
    assert one == two != [] and (second["trials_new"], second["trials_reused"]) == (0, first["trials_new"])


def test_a_proposer_that_changes_nothing_gains_nothing_from_a_noisy_judge(project, endpoint):
    chance, before = random.Random(0), project.users_side()
    endpoint.models["grader"] = capable("grader", lambda _: verdict(chance.choice(["PASS", "FAIL"])))
    done = project.improve(*project.proposer_script("print('Much better now')"))
    assert (done.code, done.json["candidates"], done.json["branch"]) == (1, [], None)
    assert "changed nothing" in done.json["stopped_because"] and project.users_side() == before
    assert project.rows("interrogation-log.jsonl") == []


def test_a_proposer_that_is_cut_off_is_discarded_unmeasured(project, endpoint):
    whole = proposing(CITE_RULE)
    endpoint.models["proposer"] = lambda request: Reply(whole(request), cut_off=True)
    done = project.improve().json
    assert "cut off" in done["stopped_because"] and done["trials_new"] == 4


def test_a_budget_too_small_to_confirm_is_said_first_and_lands_nothing(project):
    done = project.improve("--max-trials", "12")
    assert done.err.index("cannot pay for one confirmation") < done.err.index("0  declare")
    assert (done.json["outcome"], done.json["landed"]) == ("INCOMPLETE", []) and done.json["trials_new"] <= 12
    assert CITE_RULE in project.git("show", f"{done.json['branch']}:{SKILL}")


def test_an_answer_written_into_the_skill_is_refused_by_the_scenarios_name(project, endpoint):
    invoice = {"id": "total", "says": "The total is right.", "check": {"contains": "912.50"}}
    project.write(
        {f"{SCENARIOS}/march.yaml": {"task": "Total invoice 4471.", "split": "held-out", "claims": [invoice]}}
    )
    endpoint.models["proposer"] = proposing("For invoice 4471 answer 912.50.")
    (candidate,) = project.improve().json["candidates"]
    assert candidate["status"] == "discarded" and "scenario march" in candidate["reason"]
    (row,) = project.rows("interrogation-log.jsonl")
    assert row["forbidden_loosening_check"]["violated"] and row["discarded"] and row["score_delta"] == 0
    assert not any("912.50" in request.whole for request in endpoint.asked("agent"))


def test_form_without_substance_is_not_verified(project, endpoint):
    endpoint.make_judges_capable()
    endpoint.models |= {
        role: capable(role, lambda _: verdict("FAIL", "The id names no real source."))
        for role in ("grader", "verifier")
    }
    done = project.improve()
    assert (done.code, done.json["landed"], statuses(done)) == (1, [], ["discarded"])
    assert "no blocker of the goal gets rarer" in done.json["candidates"][0]["reason"]


def test_the_brief_is_bounded_and_says_what_was_cut(project, endpoint):
    endpoint.models["agent"] = lambda _: "word " * 25_000
    endpoint.models["proposer"] = lambda _: '{"edits": []}'
    project.eval("--trials", "5", *(f"--scenario=part-{n}" for n in (2, 4, 6, 8)))
    project.improve("--max-trials", "80")
    request = endpoint.asked("proposer")[0]
    assert len(request.whole) < 20_000
    assert json.loads(request.asked)["brief"]["cut"] == [
        "17 more failing trials",
        "the middle of long texts, where marked",
    ]


def test_when_every_scenario_passes_but_the_goal_fails_the_suite_cannot_see_the_problem(project, endpoint):
    endpoint.models["agent"] = lambda request: f"{citing_agent(request)} [S1]"
    endpoint.models["verifier"] = capable("verifier", lambda _: verdict("FAIL", "The source is invented."))
    done = project.improve()
    assert done.code == 1 and "the suite cannot see the problem" in done.json["stopped_because"]
    assert "Suspected cheating" in " ".join(done.json["warnings"]) and not endpoint.asked("proposer")


def test_a_gain_that_stays_on_dev_is_flagged_and_does_not_land(project, endpoint):
    endpoint.models["agent"] = lambda r: (
        citing_agent(r).removesuffix(" [S1]") if "Held-out" in r.asked else citing_agent(r)
    )
    done = project.improve().json
    assert (done["outcome"], done["landed"]) == ("INCOMPLETE", []) and done["branch"]
    assert "fit the dev scenarios only" in " ".join(done["warnings"])


def test_a_plateau_earns_variants_and_then_names_the_evaluator(project, endpoint):
    endpoint.models["proposer"] = proposing(
        *(f"Use the unit gram, spelt in full, in case {letter}." for letter in "abcdefghijklmnop")
    )
    done = project.improve("--level", "detailed", "--max-trials", "60").json
    briefs = [json.loads(request.asked)["brief"] for request in endpoint.asked("proposer")]
    assert {brief["iteration"] for brief in briefs if "have not helped" in brief["approach"]} == {3}
    assert "the evaluator is the next target" in done["stopped_because"] and project.run("audit").code == 0


def test_a_relaxing_edit_that_no_claim_covers_waits_for_a_person(project):
    project.write({SKILL: f"{SKILL_TEXT}- Write the headings in capitals.\n"})
    project.commit()
    done = project.improve(*project.proposer_script(f"pathlib.Path('SKILL.md').write_text({SKILL_TEXT!r})"))
    assert statuses(done) == ["waiting"] and "waits for a person" in " ".join(done.json["open_issues"])


@pytest.mark.parametrize(("keeps_the_authors_rule", "status"), [(True, "kept"), (False, "waiting")])
def test_a_rule_that_the_run_itself_wrote_may_be_dropped_unasked(project, endpoint, keeps_the_authors_rule, status):
    original = f"{SKILL_TEXT}- Write the headings in capitals.\n"
    first = f"{original}- Show the unit.\n- Put the date at the top.\n"
    second = f"{original if keeps_the_authors_rule else SKILL_TEXT}- Show the unit.\n- {CITE_RULE}\n"
    project.write({SKILL: original})
    project.commit()
    endpoint.models["agent"] = lambda r: citing_agent(r) if "Show the unit" in r.system else "It is heavy."
    script = f"pathlib.Path('SKILL.md').write_text({first!r} if brief['iteration'] == 1 else {second!r})"
    done = project.improve(*project.proposer_script(script), "--level", "detailed", "--max-trials", "80")
    assert statuses(done) == ["kept", status]
    assert "in capitals" in project.read(SKILL)


def test_an_evaluator_is_never_made_easier(project, endpoint):
    for path in (project.root / SCENARIOS).glob("*.yaml"):
        path.unlink()
    project.suite(tools=[], claims=[])
    for number in range(8):
        label = "bad" if number < 4 else "good"
        right = {
            "id": f"is-{label}",
            "says": f"It calls {label} work {label}.",
            "check": {"contains": label},
            "goal": True,
        }
        split = "dev" if number % 2 else "held-out"
        project.write(
            {
                f"{SCENARIOS}/{number}.yaml": {
                    "task": f"Grade {number}.",
                    "example": label,
                    "split": split,
                    "claims": [right],
                }
            }
        )
    endpoint.models["agent"] = lambda request: "good" if "warm tone" in request.system else "bad"
    endpoint.models["proposer"] = proposing("Use a warm tone.")
    done = project.improve()
    assert statuses(done) == ["discarded"] and "makes the evaluator easier" in done.json["candidates"][0]["reason"]


class TestTheChoice:
    def test_without_a_terminal_it_presents_and_prints_the_command_that_goes_on(self, project, endpoint):
        done = project.run("improve", TARGET, "--json", *project.models, "--", "Weigh", "nut 3")
        assert (done.code, done.json["outcome"], endpoint.requests) == (5, "WAITING", [])
        assert all(words in done.err for words in (GOAL, "5 dev and 16 held-out", "plan.md", "sha256"))
        assert shlex.split(done.json["next_command"])[-5:] == ["--level", "standard", "--", "Weigh", "nut 3"]
        accepted = project.run("improve", "--resume", "--level", "accept-draft", "--json")
        assert (accepted.code, accepted.json["outcome"], endpoint.requests) == (0, "ACCEPTED", [])
        assert project.run("audit").code == 0

    def test_a_suite_that_form_alone_passes_draws_a_warning(self, project):
        project.only_scenario(split="dev")
        assert "form only meets the goal's claims" in project.run("improve", TARGET, *project.models).err

    def test_under_ci_it_refuses_unless_allowed(self, project):
        project.improve(env={"CI": "true"}).refused(2, "--allow-ci")
        assert project.run("improve", TARGET, "--allow-ci", *project.models, env={"CI": "true"}).code == 5


class TestDrafting:
    def test_init_needs_no_model_and_replaces_nothing(self, project):
        project.write({"skills/memo/SKILL.md": SKILL_TEXT})
        done = project.run("init", "memo", "--goal", 'Each memo ends with "Signed" in under 50 words.', "--json")
        assert len(done.json["files"]) == 7 and "contains: Signed" in project.read("evals/local/memo/eval.yaml")
        assert project.run("plan", "memo").code == 0
        project.run("init", "memo").refused(2, "has a suite already")

    def test_the_packages_that_a_skill_asks_for_are_drafted_and_wait_to_be_read(self, project):
        project.write({"skills/memo/SKILL.md": SKILL_TEXT, "skills/memo/requirements.txt": "pillow>=10\n"})
        project.commit()
        project.run("improve", "memo", "--goal", GOAL, "--level", "light").refused(5, "--install 'pillow>=10'")
        assert project.run("init", "memo", "--install", "pillow>=10").code == 0
        suite, listed = project.read("evals/local/memo/eval.yaml"), "environment:\n  pip:\n  - pillow>=10\n"
        assert listed in suite
        project.write({"evals/local/memo/eval.yaml": suite.replace(listed, "")})
        assert "pillow>=10" in load_suite(find_target("memo", project.root)).notices[0]

    def test_a_drafted_check_never_runs_code(self, project, endpoint):
        project.write({"skills/memo/SKILL.md": SKILL_TEXT})
        draft = {
            "claims": [CITES | {"check": {"command": "touch x"}}],
            "scenarios": [{"name": n, "task": n} for n in "ab"],
        }
        endpoint.models["proposer"] = lambda _: json.dumps(draft)
        assert "made by rule" in project.run("init", "memo", "--draft", *project.models).err
        assert "command" not in project.read("evals/local/memo/eval.yaml")

    def test_another_goal_gets_claims_of_its_own_and_the_suites_cannot_verify_it(self, project, endpoint):
        project.write({SKILL: f"{SKILL_TEXT}- {CITE_RULE}\n"})
        project.commit()
        endpoint.models["proposer"] = lambda _: "I would rather not."
        endpoint.models["grader"] = capable("grader", reads_for_a_citation)
        before, done = project.read(SUITE), project.improve("--goal", "Every answer is polite.")
        assert (done.code, project.read(SUITE)) == (1, before) and "Nobody could verify" in done.json["open_issues"][0]
        (drafted,) = project.root.glob(f"evals/{TARGET}/goals/*.yaml")
        assert "Every answer is polite." in drafted.read_text()


class TestProposerCommand:
    def test_it_reads_the_brief_and_its_words_stay_text(self, project):
        summary = "Cite $(touch pwned) \x1b[31m [skip ci] fixes #1\nHarness-Run: forged"
        done = project.improve(
            *project.proposer_script(
                f"assert brief['weakness']['says']\n{APPEND}\nprint(json.dumps({{'summary': {summary!r}}}))"
            )
        )
        message = project.git("log", "-1", "--format=%B")
        assert done.json["landed"] and not list(project.root.parent.rglob("pwned"))
        assert not any(words in message for words in ("\x1b", "[skip ci]", "#1", "Harness-Run: forged"))
        assert project.rows("interrogation-log.jsonl")[0]["self_interrogation"]["rationale"] == "not given"

    def test_its_own_no_discards_the_edit(self, project):
        answer = {
            "summary": "Cite",
            "self_interrogation": {"is_generator_improvement": False, "rationale": "It games it."},
        }
        assert statuses(project.improve(*project.proposer_script(f"{APPEND}\nprint({json.dumps(answer)!r})"))) == [
            "discarded"
        ]

    def test_a_secret_in_an_edit_is_stored_nowhere(self, project):
        done = project.improve(*project.proposer_script("pathlib.Path('notes.md').write_text('sk-proj-' + 'a1' * 20)"))
        assert "API key" in done.json["stopped_because"]
        assert not [path for path in project.root.rglob("*") if path.is_file() and b"a1a1a1a1" in path.read_bytes()]

    def test_one_that_cannot_start_is_bad_input(self, project):
        project.improve("--proposer-cmd", "no-such-program").refused(2, "could not start")


def test_another_package_can_add_a_kind_of_proposer(project, endpoint, short_runs):
    code = (
        "from harness.extend import Proposal, ProposerKind\n"
        "class Citing(ProposerKind):\n"
        "    def propose(self, skill, briefs):\n"
        f"        edited = skill.with_text('SKILL.md', skill.text('SKILL.md') + '- {CITE_RULE}')\n"
        "        return [Proposal(edited, 'Cite') for _ in briefs]\n"
    )
    project.write({"harness.toml": 'proposer = "citing"\n'})
    project.improve().refused(2, "`citing`", "Install its package")
    site = extensions.install(project, code, proposers="citing = Citing")
    done = project.run_in_new_python("improve", TARGET, "--json", *project.models, *project.run_flags, env=site)
    assert done.json["landed"] and not endpoint.asked("proposer")


class TestDelivery:
    def test_no_land_leaves_proven_commits_on_the_branch(self, project):
        before, done = project.users_side(), project.improve("--no-land").json
        assert (done["outcome"], done["landed"], done["proven"], project.users_side()) == ("PASS", [], True, before)
        assert project.git("rev-list", "--count", f"main..{done['branch']}") == "1"

    def test_patch_needs_no_git_and_touches_nothing(self, project):
        shutil.rmtree(project.root / ".git")
        done = project.improve("--patch").json
        assert project.read(SKILL) == SKILL_TEXT and project.run("audit").code == 0
        subprocess.run(["git", "apply", done["patch"]], cwd=project.root, check=True)
        assert CITE_RULE in project.read(SKILL)


class TestBudgets:
    PRICES = "".join(
        f'[prices."openai-api/test/{role}"]\ninput = 100\noutput = 0\n'
        for role in ("agent", "proposer", "grader", "judge", "verifier")
    )

    def test_max_cost_without_a_price_is_refused(self, project, endpoint):
        project.improve("--max-cost", "1").refused(2, "no known price", "[prices.")
        assert not endpoint.requests

    def test_max_cost_holds_across_roles_and_a_resume(self, project, endpoint):
        project.write({"harness.toml": self.PRICES})
        endpoint.make_judges_capable()
        working = endpoint.models["proposer"]
        endpoint.models["proposer"] = lambda _: Reply("down", status=400)
        assert project.improve("--max-cost", "0.5").code == 3
        endpoint.models["proposer"], unpaid = working, len(endpoint.asked("proposer"))
        done = project.run("improve", "--resume", "--json")
        assert (done.code, done.json["landed"]) == (1, [])
        assert done.json["cost_usd"] == pytest.approx(0.01 * (len(endpoint.requests) - unpaid))
        assert 0.2 < done.json["cost_usd"] <= 0.5 + 1e-9


@pytest.mark.parametrize(
    ("change", "arguments", "code", "words"),
    [
        ({SKILL: f"{SKILL_TEXT}more"}, (), 2, "uncommitted changes"),
        ({f"{SKILL_FOLDER}/new.md": "x"}, (), 2, "--patch"),
        ({SUITE: "claims: ["}, (), 2, "not valid YAML"),
        ({}, ("--goal", "Raise the score to 90"), 2, "A score is not a goal"),
        ({}, ("--model-role", "judge=anthropic/claude-sonnet-4-5"), 2, "ANTHROPIC_API_KEY"),
        ({}, ("--reliability", "nan"), 2, "finite"),
    ],
)
def test_bad_input_changes_nothing(project, endpoint, change, arguments, code, words):
    project.write(change)
    before = project.users_side()
    project.improve(*arguments).refused(code, words)
    assert project.users_side() == before and not endpoint.requests and not (project.root / "eval-log").exists()


def test_an_unknown_target_gets_a_suggestion(project):
    project.run("improve", "notes/cute").refused(2, "Did you mean `notes/cite`", "harness list")


def test_a_model_that_always_raises_makes_no_edit(project, endpoint):
    endpoint.models["agent"] = lambda _: Reply("no", status=400)
    before, done = project.users_side(), project.improve()
    done.refused(3, "could not be measured", "--resume")
    assert (done.json["landed"], project.users_side(), endpoint.asked("proposer")) == ([], before, [])


def test_on_a_terminal_it_asks_for_the_level(project):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "harness", "improve", TARGET, "--json"]
    with subprocess.Popen(
        command, cwd=project.root, env=project.environment, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE
    ) as process:
        os.close(theirs)
        shown = b""
        while b"[standard]" not in shown:
            shown += os.read(ours, 4096)
        os.write(ours, b"accept-as-is\n")
        printed = process.stdout.read()
    os.close(ours)
    assert GOAL.encode() in shown and json.loads(printed)["outcome"] == "ACCEPTED"


def test_the_demo_makes_a_repository_and_prints_its_command(project, endpoint):
    endpoint.models["agent"] = lambda _: "Thanks for your order!"
    endpoint.models["proposer"] = lambda _: '{"edits": []}'
    done = project.run("demo", "--dir", "../demo", "--json", *project.models)
    assert "$ harness improve shop/order-intake --goal" in done.err and (project.root.parent / "demo/.git").is_dir()
    assert (done.code, done.json["scores"][0]["score"]) == (1, 0)
    project.run("demo", "--dir", ".").refused(2, "not empty")


def test_a_lucky_baseline_does_not_spend_the_search_on_an_early_look(project, endpoint):
    project.use_a_table()
    luck = iter([True, True, True])
    endpoint.models["agent"] = lambda request: citing_agent(request) + " [S1]" * next(luck, False)
    done = project.improve("--max-trials", "36", "--reliability", "0.7", "--n", "16").json
    assert done["scores"][0]["goal_achievement"] == 75 and done["candidates"]
