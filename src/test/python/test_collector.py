"""Runs the collector as users do. CI runs this under the oldest and the newest Python."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

HERE = Path(__file__).parent
COLLECTOR = HERE.parents[1] / "main/resources/static/tripcount.py"

# Counts each line of some files as sys.settrace does, for an answer that owes nothing to the collector.
TRACER = """
import argparse, collections, json, runpy, sys, threading, tripcount
argparse.ArgumentParser().add_argument("same")  # What this imports changes what dir() lists.
lines = collections.Counter()
def trace(frame, event, _):
    if frame.f_code.co_filename.endswith(sys.argv[2]):
        lines[f"{frame.f_lineno}"] += event == "line" and frame.f_code.co_name != "<module>"
        return trace
threading.settrace(trace)
sys.settrace(trace)
runpy.run_path(sys.argv[1], run_name="__main__")
sys.settrace(None)
print(json.dumps(lines))
"""


def python(folder, *arguments, status=0, **variables):
    environment = os.environ | {"PYTHONPATH": str(COLLECTOR.parent), "PYTHONDONTWRITEBYTECODE": "1"} | variables
    result = subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True)
    assert result.returncode == status, result.stdout + result.stderr
    return result


def write(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.py").write_text(text)


def suite(folder, *options, **variables):
    python(folder, "-m", "pytest", "-p", "tripcount", "--tripcount=p.json", *options, **variables)
    return json.loads((folder / "p.json").read_text())


def rows(profile, test, kind):
    names = profile["work"]["names"]
    return [[names[row[0]], *row[1:]] for row in profile["work"]["tests"][test][kind]]


def totals(profile):
    return {name: sum(row[-1] for row in test["lines"]) for name, test in profile["work"]["tests"].items()}


def signatures(profile):
    return {name: test["signature"] for name, test in profile["work"]["tests"].items()}


@pytest.fixture(scope="module")
def flow(tmp_path_factory):
    folder = tmp_path_factory.mktemp("flow")
    shutil.copy(HERE / "flow.py", folder)
    python(folder, COLLECTOR, "flow.py")
    return json.loads((folder / "profile.json").read_text())


def comments(pattern):
    lines = enumerate((HERE / "flow.py").read_text().splitlines(), 1)
    return [(number, [int(n) for n in re.findall(r"\d+", found[0])]) for number, line in lines if (found := re.search(pattern, line))]


@pytest.mark.parametrize(("line", "counts"), comments(r"# true \d+ false \d+"))
def test_a_condition_is_counted_in_the_terms_of_the_source(flow, line, counts):
    assert [[it["true_count"], it["false_count"]] for it in flow["branches"].values() if it["line"] == line] == [counts]


@pytest.mark.parametrize(("line", "trips"), comments(r"# trips[ \d]+"))
def test_a_loop_has_the_trips_of_each_entry(flow, line, trips):
    (loop,) = (it for it in flow["loops"].values() if it["line"] == line)

    assert (loop["entry_count"], loop["total_iterations"]) == (len(trips), sum(trips))
    assert (loop["min_iterations"], loop["max_iterations"]) == (min(trips), max(trips))
    assert [entries for _, _, entries in loop["histogram"]] == [
        sum(low <= count <= high for count in trips) for low, high, _ in loop["histogram"]
    ]


def test_a_comprehension_is_a_loop(flow):
    assert flow["loops"]["__main__.loops:loop3"]["histogram"] == [[0, 0, 1], [3, 3, 1], [33, 64, 1]]


def test_a_generator_is_called_once_however_often_it_resumes(flow):
    calls = {name: count for name, count, _ in rows(flow, "(outside tests)", "functions")}

    assert [calls[f"__main__.{name}"] for name in ("produces", "ticks", "waits", "recurses", "threaded")] == [1, 2, 2, 5, 3]


@pytest.mark.parametrize(
    ("module", "use"),
    [
        ("difflib", "list(copy.ndiff(text[:900].splitlines(), text[:900].replace('e', 'a', 9).splitlines()))"),
        ("shlex", "[copy.split(line) for line in text.splitlines() if '\"' not in line and \"'\" not in line and '\\\\' not in line]"),
        ("configparser", "p = copy.ConfigParser(); p.read_string('[a]\\nb = %(c)s\\nc = 2'); p['a']['b']; p.get('x', 'y', fallback=0)"),
    ],
)
def test_lines_are_counted_as_a_tracer_counts_them(tmp_path, module, use):
    source = Path(__import__(module).__file__).read_text()
    write(tmp_path, real=source, use=f"import real as copy\ntext = open('real.py').read()\n{use}")
    write(tmp_path, imports="import real")

    def traced(script):
        return Counter(json.loads(python(tmp_path, "-c", TRACER, script, "real.py").stdout))

    python(tmp_path, COLLECTOR, "use.py")
    counted = Counter()
    for name, line, count, _ in rows(json.loads((tmp_path / "profile.json").read_text()), "(outside tests)", "lines"):
        counted[str(line)] += count if name.startswith("real.") else 0

    assert +counted == traced("use.py") - traced("imports.py")


LIBRARY = """
import re, textwrap

def dump(n):
    return textwrap.fill("word " * n)

def words(text):
    return sorted(re.findall(r"[a-z]+", text))

def lazy():
    import heavy
    return heavy.TABLE

def apply(step):
    return step("a")
"""

TESTS = """
import pytest, unittest.mock
import library

@pytest.fixture(scope="session")
def shared():
    return library.dump(500)

@pytest.fixture
def own():
    return library.dump(5)

def helper():
    return [i for i in range(5000)] and library.words("a b")

def test_first(shared, own):
    assert library.lazy() and helper()

def test_second(shared, own):
    assert library.lazy() and helper()

@pytest.mark.parametrize("n", [10, 100])
def test_dump(n):
    library.dump(n)

def test_targets():
    for step in (library.words, library.words, unittest.mock.Mock()):
        library.apply(step)
"""


@pytest.fixture
def project(tmp_path):
    write(tmp_path, library=LIBRARY, test_it=TESTS, heavy="TABLE = [i * i for i in range(9000)]")
    return tmp_path


def test_imports_shared_fixtures_and_caches_belong_to_no_test(project):
    costs = totals(suite(project))

    assert 0 < costs["test_it.py::test_first"] == costs["test_it.py::test_second"] < 1000
    assert costs["(outside tests)"] > 10_000


def test_the_standard_library_is_charged_to_the_line_that_called_it(project):
    profile = suite(project)
    ((function, line, callee, _, cost),) = rows(profile, "test_it.py::test_dump[100]", "library_calls")

    assert (function, line, profile["work"]["names"][callee]) == ("library.dump", 5, "textwrap.fill")
    assert cost < totals(profile)["test_it.py::test_dump[100]"] < cost + 30
    assert "sorted" in profile["metadata"]["warnings"][0]


def test_a_call_has_its_targets_and_a_mock_is_none(project):
    assert suite(project)["indirect_calls"]["library.apply:call0"]["targets"] == {"library.words": 2}


@pytest.mark.parametrize("options", [("-n2",), ("--cov=.", "--cov-branch")])
def test_xdist_and_coverage_change_no_count(project, options):
    alone, beside = suite(project), suite(project, *options, PYTHONHASHSEED="7")
    for profile in (alone, beside):
        del profile["work"]["tests"]["(outside tests)"]

    assert totals(beside) == totals(alone)
    assert signatures(beside) == signatures(alone)
    assert beside["indirect_calls"] == alone["indirect_calls"]


def test_coverage_reports_the_same_beside_it(project):
    def report(*options):
        return python(project, "-m", "pytest", "--cov=.", "--cov-branch", *options).stdout.split("Stmts")[1].split("TOTAL")[0]

    assert report("-p", "tripcount", "--tripcount=p.json") == report()


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("import library\n", "import library  # A comment.\n\n\n", []),
        ("[10, 100]", "[10, 100, 1000]", []),
        ('words("a b")', 'words("a b c")', ["test_first", "test_second"]),
    ],
)
def test_a_signature_changes_only_with_the_code_that_its_test_runs(project, old, new, changed):
    before = signatures(suite(project))
    write(project, test_it=TESTS.replace(old, new))
    after = signatures(suite(project))

    assert [name.split("::")[1] for name in before if before[name] != after[name] and "::" in name] == changed


def test_a_failure_of_the_collector_is_a_warning_and_leaves_no_profile(project):
    suite(project)
    write(project, conftest="import tripcount\ntripcount.Tree.child = None")

    result = python(project, "-m", "pytest", "-p", "tripcount", "--tripcount=p.json")

    assert "5 passed" in result.stdout
    assert "the collector failed" in result.stderr
    assert not (project / "p.json").exists()


def test_a_generator_that_starts_at_the_limit_of_recursion_meets_it(tmp_path):
    write(
        tmp_path,
        app="import signal\nsignal.alarm(10)\ndef f():\n    sorted(c for c in 'ab')\n    f()\n"
        "try: f()\nexcept RecursionError: print('met')",
    )

    assert python(tmp_path, COLLECTOR, "--out", "p.json", "app.py").stdout == "met\n"


def test_a_module_keeps_its_arguments_its_exit_status_and_its_recursion_error(tmp_path):
    write(
        tmp_path,
        app="import sys\ndef f(): f()\ntry: f()\nexcept RecursionError: print(sys.argv[1:])\nsys.exit(3)",
    )

    assert python(tmp_path, COLLECTOR, "--out", "p.json", "-m", "app", "--out", "x", status=3).stdout == "['--out', 'x']\n"
    assert "__main__.f" in json.loads((tmp_path / "p.json").read_text())["functions"]
