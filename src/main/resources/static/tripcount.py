"""Counts the bytecodes, calls, branches and loops of a Python program, for Tripcount. Needs CPython 3.12 or newer.

    python -m pytest -p tripcount --tripcount=profile.json
    python tripcount.py [--out profile.json] SCRIPT [ARGUMENT]...
    python tripcount.py [--out profile.json] -m MODULE [ARGUMENT]...

No code is rewritten. The interpreter reports only where control goes, and the instructions from there to the next
report are read from the bytecode afterwards. That takes far fewer events than one for each line.
"""

from __future__ import annotations

import argparse
import ast
import contextlib
import dis
import functools
import gzip
import hashlib
import json
import marshal
import os
import re
import runpy
import sys
import sysconfig
import tokenize
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from threading import get_ident
from types import BuiltinFunctionType, CodeType, FrameType, MethodDescriptorType
from typing import IO, TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    import pytest

OUTSIDE = "(outside tests)"


def warn(message: str) -> None:
    print(f"tripcount: {message}", file=sys.stderr)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="replace")).hexdigest()[:12]


# --- Whose code it is


class Kind(Enum):
    PROJECT = "project"
    TEST = "test"
    DEPENDENCY = "dependency"
    STANDARD = "standard library"
    UNSTEADY = "standard library whose work depends on caches, timing or chance"
    IMPORT = "import machinery"
    RUNNER = "test runner"


RUNNERS = re.compile(
    r"(_pytest|pytest(_\w+)?|pluggy|xdist|execnet|coverage|unittest|doctest|mock|hypothesis|freezegun|tripcount)(\.|$)"
)
UNSTEADY = re.compile(
    r"(re\._|sre_|_?abc$|_py_abc|typing$|annotationlib|encodings$|linecache|_?(py_)?warnings|sysconfig|importlib\."
    r"|_?threading|queue|selectors|asyncio|concurrent|multiprocessing|subprocess|random|tempfile|_?weakref)"
)
TEST_PATH = re.compile(r"(.*/)?(tests/.*|test_[^/]*|[^/]*_test\.py|conftest\.py|tests\.py)|test(ing)?/.*")
INSTALLED = re.compile(r"[/\\](site|dist)-packages[/\\]")


class Project:
    """The files under a folder, but for those that were installed there; and any packages that are named."""

    def __init__(self, root: Path, packages: Iterable[str], has_tests: bool) -> None:
        self.root = root.resolve()
        self.packages = set(packages)
        self.has_tests = has_tests
        self.standard = Path(sysconfig.get_path("stdlib")).resolve()
        self.place = functools.cache(self.locate)

    def locate(self, filename: str, module: str) -> tuple[Kind, str]:
        """The kind of a module, and the name of its file."""
        if filename.startswith("<frozen importlib") or module == "zipimport":
            return Kind.IMPORT, filename
        path = Path(filename).resolve()
        installed = INSTALLED.search(str(path))
        is_file = not filename.startswith("<") and path.suffix in ("", ".py", ".pyw")
        if is_file and module.partition(".")[0] in self.packages:
            return Kind.PROJECT, str(path)[installed.end() if installed else 0 :]
        if filename == __file__:
            return Kind.RUNNER, filename
        if is_file and not installed and path.is_relative_to(self.root) and not path.is_relative_to(self.standard):
            name = path.relative_to(self.root).as_posix()
            return (Kind.TEST if self.has_tests and TEST_PATH.fullmatch(name) else Kind.PROJECT), name
        if RUNNERS.match(module):
            return Kind.RUNNER, filename
        if is_file and (installed or not path.is_relative_to(self.standard)):
            return Kind.DEPENDENCY, filename
        return (Kind.UNSTEADY if UNSTEADY.match(module) else Kind.STANDARD), filename


# --- The source

Span = tuple[int | None, int | None, int | None, int | None]


def span_of(node: ast.expr | ast.stmt) -> Span:
    return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset


def operands(test: ast.expr) -> Iterator[ast.expr]:
    yield test
    if isinstance(test, ast.BoolOp):
        for value in test.values:
            yield from operands(value)
    elif isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        yield from operands(test.operand)


class Source:
    """What bytecode does not say of a file: its conditions, its while loops, and the order of its functions."""

    def __init__(self, filename: str) -> None:
        try:
            with tokenize.open(filename) as file:
                self.tree = ast.parse(file.read())
        except (OSError, SyntaxError, ValueError):
            self.tree = ast.Module([], [])
        self.conditions: dict[Span, ast.expr] = {}
        self.filters: dict[Span, list[ast.expr]] = {}
        self.whiles: list[ast.While] = []
        self.functions: defaultdict[str, dict[int, ast.AST]] = defaultdict(dict)
        waiting: list[tuple[ast.AST, str]] = [(self.tree, "")]
        while waiting:
            node, scope = waiting.pop()
            scope = self.note(node, scope)
            waiting.extend((child, scope) for child in ast.iter_child_nodes(node))

    def note(self, node: ast.AST, scope: str) -> str:
        """Gives the scope of what is inside the node, as a qualified name starts with it."""
        if isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
            first, last = (node.key, node.value) if isinstance(node, ast.DictComp) else (node.elt, node.elt)
            element = first.lineno, last.end_lineno, first.col_offset, last.end_col_offset
            self.filters[element] = [test for clause in node.generators for test in clause.ifs]
        if isinstance(node, ast.If | ast.IfExp | ast.comprehension):
            for test in node.ifs if isinstance(node, ast.comprehension) else [node.test]:
                self.conditions.update({span_of(operand): test for operand in operands(test)})
        elif isinstance(node, ast.While):
            self.whiles.append(node)
        elif isinstance(node, ast.ClassDef):
            return f"{scope}{node.name}."
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            self.functions[scope + node.name][min(part.lineno for part in [node, *node.decorator_list])] = node
            return f"{scope}{node.name}.<locals>."
        elif isinstance(node, ast.Lambda | ast.GeneratorExp):
            self.functions[scope + ("<lambda>" if isinstance(node, ast.Lambda) else "<genexpr>")][node.lineno] = node
        return scope

    def number(self, code: CodeType) -> str:
        """Tells apart functions of one name, such as a property's getter and setter."""
        lines = sorted(self.functions[code.co_qualname])
        return f"#{lines.index(code.co_firstlineno) + 1}" if lines[1:] and code.co_firstlineno in lines else ""

    def signature(self, code: CodeType) -> str:
        """A hash of a function's body, and of the file's variables that it names."""
        node = self.functions[code.co_qualname].get(code.co_firstlineno)
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            return ""
        variables = [
            statement
            for statement in self.tree.body
            if isinstance(statement, ast.Assign | ast.AnnAssign)
            for target in (statement.targets if isinstance(statement, ast.Assign) else [statement.target])
            if isinstance(target, ast.Name) and target.id in code.co_names
        ]
        return digest([ast.dump(part) for part in [*node.body, *variables]])


# --- The bytecode


def opcodes(pattern: str) -> frozenset[int]:
    return frozenset(number for name, number in dis.opmap.items() if re.fullmatch(pattern, name))


CONDITIONAL = opcodes("POP_JUMP_IF_.*")
BRANCHES = CONDITIONAL | opcodes("FOR_ITER")
ENDS = BRANCHES | opcodes("RETURN_(VALUE|CONST)|RAISE_VARARGS|RERAISE|YIELD_VALUE|CLEANUP_THROW")
BACKWARD = opcodes("JUMP_BACKWARD.*")
# An await is taken to go straight on, so that the counts do not depend on how often it had to wait.
FOLLOWED = BACKWARD | opcodes("JUMP_FORWARD|SEND")
LOOP_HEADS = opcodes("FOR_ITER|GET_ANEXT")
CALLS = opcodes("CALL(_KW|_FUNCTION_EX)?")
# How many of these there are depends on where lines are wrapped.
COSTS = dict.fromkeys(opcodes("NOP|NOT_TAKEN|EXTENDED_ARG|RESUME"), 0) | dict.fromkeys(opcodes(".*_FAST.*_FAST.*"), 2)
JUMP_BACKWARD, FOR_ITER, SEND, RESUME, EXTENDED_ARG = (
    dis.opmap.get(name) for name in ("JUMP_BACKWARD", "FOR_ITER", "SEND", "RESUME", "EXTENDED_ARG")
)

# An edge is where control came from, times the size of the code, plus where it went. It is from 0 at a start, and from
# the instruction itself at a handler or after a yield. A negative one takes back what follows an instruction that raised.
Counts = defaultdict[int, int]


@dataclass(eq=False)
class Loop:
    line: int
    trips: Counter[int] = field(default_factory=Counter)


# What running an edge does to a loop: ENTER it, make a TRIP, or the negative, which takes either back.
ENTER, TRIP = 2, 1
Step = tuple[Loop, int]


@dataclass
class Stretch:
    """The instructions that follow an edge for certain. By line, `lines` has how often it is entered, and its cost."""

    cost: int = 0
    offsets: list[int] = field(default_factory=list)
    lines: dict[int, list[int]] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)


class Function(dict[int, Stretch]):
    """A code object, and the stretch of each edge, which is worked out on first use."""

    def __init__(self, code: CodeType, kind: Kind, name: str, file: str, source: Source | None) -> None:
        self.code, self.kind, self.name, self.file, self.source = code, kind, name, file, source
        self.bytes = code.co_code
        self.size = len(self.bytes)
        self.edges: Counts = defaultdict(int)
        self.thread = get_ident()
        self.is_in_threads = False
        self.builtins: dict[int, str] = {}
        self.heads: dict[int, Loop] = {}
        self.whiles: list[tuple[ast.While, Loop]] = []
        self.signature = source.signature(code) if source and kind is Kind.TEST else ""
        if source and kind is Kind.PROJECT:
            self.heads = {at: Loop(self.line(at)) for at in self.having(LOOP_HEADS)}
            last = max(span[0] or 0 for span in self.spans)
            self.whiles = [
                (node, Loop(node.lineno))
                for node in source.whiles
                if code.co_firstlineno <= node.lineno <= last
                and any(self.zone(node, at) == "header" for at in range(0, len(self.bytes), 2))
            ]
        self.has_loops = bool(self.heads or self.whiles)

    @functools.cached_property
    def spans(self) -> list[Span]:
        return list(self.code.co_positions())

    @functools.cached_property
    def handlers(self) -> list[Any]:
        return list(vars(dis.Bytecode(self.code))["exception_entries"])

    def line(self, at: int) -> int:
        return self.spans[at // 2][0] or 0

    def having(self, wanted: frozenset[int]) -> list[int]:
        return [at for at in range(0, len(self.bytes), 2) if self.bytes[at] in wanted]

    def after(self, at: int) -> int:
        """The next instruction. The caches in between are zeros."""
        at += 2
        while at < len(self.bytes) and not self.bytes[at]:
            at += 2
        return at

    def instruction_at(self, at: int) -> int:
        while at > 0 and not self.bytes[at]:
            at -= 2
        return at

    def target(self, at: int) -> int:
        distance, shift, before = self.bytes[at + 1], 8, at - 2
        while self.bytes[before] == EXTENDED_ARG:
            distance, shift, before = distance | self.bytes[before + 1] << shift, shift + 8, before - 2
        return self.after(at) + 2 * (-distance if self.bytes[at] in BACKWARD else distance)

    def following(self, at: int) -> int:
        return self.target(at) if self.bytes[at] in FOLLOWED else self.after(at)

    def spins(self, at: int) -> bool:
        """Whether a jump may close a loop that has no branch, and so must be reported itself."""
        if self.bytes[at] != JUMP_BACKWARD:
            return False
        at = self.target(at)
        while self.bytes[at] not in ENDS and self.bytes[at] != JUMP_BACKWARD:
            at = self.following(at)
        return self.bytes[at] == JUMP_BACKWARD

    def awaiting(self, at: int) -> int | None:
        """The SEND of the await or yield from in which a frame is suspended, if it is."""
        resume = at if self.bytes[at] == RESUME else self.after(at)
        if resume == len(self.bytes) or self.bytes[resume] != RESUME or self.bytes[resume + 1] & 3 < 2:
            return None
        return self.instruction_at(self.instruction_at(resume - 2) - 2)

    def zone(self, loop: ast.While, at: int) -> str | None:
        line, _, column, _ = self.spans[at // 2]
        if line is None or column is None:
            return None
        first, last = loop.body[0], loop.body[-1]
        if not (loop.lineno, loop.col_offset) <= (line, column) < (last.end_lineno or 0, last.end_col_offset or 0):
            return "outside"
        return "header" if (line, column) < (first.lineno, first.col_offset) else "body"

    def __missing__(self, edge: int) -> Stretch:
        if edge < 0:
            raised = self.instruction_at(-edge)
            raised = self.awaiting(raised) or raised
            stretch = Stretch() if self.bytes[raised] in ENDS else self.walk(raised, self.following(raised), -1)
        else:
            source, start = divmod(edge, self.size)
            is_edge = source in (0, start) or self.bytes[source] in BRANCHES or self.spins(source)
            waiting = self.bytes[start] == RESUME and self.awaiting(start)
            stretch = self.walk(source, start, 1) if is_edge and not waiting else Stretch()
        self[edge] = stretch
        return stretch

    def walk(self, source: int, at: int, sign: int) -> Stretch:
        stretch = Stretch()
        while True:
            stretch.offsets.append(at)
            stretch.cost += sign * COSTS.get(self.bytes[at], 1)
            if self.bytes[at] in ENDS or self.spins(at):
                break
            at = self.following(at)
        if self.kind is Kind.PROJECT:
            self.add_lines(stretch, source, sign)
            steps = self.steps(source, stretch.offsets)
            stretch.steps = steps if sign > 0 else [(loop, -step) for loop, step in reversed(steps)]
        return stretch

    def add_lines(self, stretch: Stretch, before: int, sign: int) -> None:
        is_handler = before == stretch.offsets[0] and self.bytes[before] != RESUME
        last = self.line(before) if before and not is_handler else 0
        for at in stretch.offsets:
            line = 0 if self.bytes[at] == RESUME else self.line(at)
            figures = stretch.lines.setdefault(line or last or self.code.co_firstlineno, [0, 0])
            # As for sys.settrace, a line is entered anew when a loop jumps back into it.
            if line and (line != last or (at < before and self.bytes[before] == JUMP_BACKWARD)):
                figures[0] += sign
            figures[1] += sign * COSTS.get(self.bytes[at], 1)
            last, before = line or last, at

    def steps(self, source: int, offsets: list[int]) -> list[Step]:
        steps: list[Step] = []
        zones = [self.zone(node, source) if source else "outside" for node, _ in self.whiles]
        if source in self.heads and self.bytes[source] in BRANCHES and offsets[0] < self.target(source):
            steps.append((self.heads[source], TRIP))
        before = source
        for at in offsets:
            if at in self.heads and before < at and self.bytes[before] not in BACKWARD:
                steps.append((self.heads[at], ENTER))
            if self.bytes[before] == SEND and (head := self.async_head(before)):
                steps.append((head, TRIP))
            for index, (node, loop) in enumerate(self.whiles):
                zone = self.zone(node, at)
                if (zones[index], zone) in (("outside", "header"), ("header", "body")):
                    steps.append((loop, ENTER if zone == "header" else TRIP))
                zones[index] = zone or zones[index]
            before = before if self.bytes[at] == EXTENDED_ARG else at
        return steps

    def async_head(self, send: int) -> Loop | None:
        """The async for that awaits its next item here."""
        nearby = (at for at in range(send - 6, send, 2) if at in self.heads and self.bytes[at] not in BRANCHES)
        return self.heads.get(next(nearby, -1))

    def loops(self) -> list[Loop]:
        return sorted([*self.heads.values(), *(loop for _, loop in self.whiles)], key=lambda loop: loop.line)

    def jumps(self) -> dict[Span, list[int]]:
        """The conditional jumps, by the expression that each tests."""
        jumps: defaultdict[Span, list[int]] = defaultdict(list)
        for at in self.having(CONDITIONAL):
            jumps[self.spans[at // 2]].append(at)
        # From 3.13, a jump that skips a comprehension's element has that element's position.
        filters = self.source.filters if self.source else {}
        for element in [span for span in jumps if span in filters]:
            skips = [at for at in jumps[element] if JUMP_BACKWARD in list(self.bytes[self.after(at) : self.target(at) : 2])]
            unplaced = [
                span_of(operand)
                for test in filters[element]
                for operand in operands(test)
                if len(list(operands(operand))) == 1 and span_of(operand) not in jumps
            ]
            if len(skips) == len(unplaced):
                jumps.update({span: [at] for span, at in zip(unplaced, skips, strict=True)})
        return jumps

    def branches(self) -> Iterator[tuple[int, tuple[int, int] | None]]:
        """Each condition's line, and how often it was true and false."""
        jumps = self.jumps()
        went: Counter[tuple[int, bool]] = Counter()
        for edge, count in self.edges.items():
            source, to = divmod(edge, self.size)
            if edge > 0 and source != to and self.bytes[source] in CONDITIONAL:
                went[source, to == self.target(source)] += count

        def outcomes(test: ast.expr) -> tuple[int, int] | None:
            if isinstance(test, ast.BoolOp):
                parts = [part for part in map(outcomes, test.values) if part]
                if len(parts) < len(test.values):
                    return None
                if isinstance(test.op, ast.And):
                    return parts[-1][0], sum(false for _, false in parts)
                return sum(true for true, _ in parts), parts[-1][1]
            own = jumps.get(span_of(test))
            if not own:
                negated = isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not) and outcomes(test.operand)
                return (negated[1], negated[0]) if negated else None
            # Of a < b < c, only the last comparison says true.
            chain = len(test.ops) if isinstance(test, ast.Compare) else 1
            if len(own) % chain:
                return None
            true = sum(went[at, self.jumps_if_true(at, test)] for at in own[chain - 1 :: chain])
            return true, sum(went[at, not self.jumps_if_true(at, test)] for at in own)

        known = self.source.conditions if self.source else {}
        for test in sorted({known[span] for span in jumps if span in known}, key=lambda it: (it.lineno, it.col_offset)):
            yield test.lineno, outcomes(test)

    def jumps_if_true(self, at: int, test: ast.expr) -> bool:
        name = dis.opname[self.bytes[at]]
        if not name.endswith("NONE"):
            return name.endswith("TRUE")
        if isinstance(test, ast.UnaryOp):
            return not self.jumps_if_true(at, test.operand)
        return name.endswith("NOT_NONE") == (isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.IsNot))


# --- Counting


class Node:
    """One of the project's functions, or a test, under one path of callers."""

    __slots__ = ("calls", "counts", "function", "parent", "tree")

    def __init__(self, function: Function | None, parent: Node | None, tree: Tree) -> None:
        self.function, self.parent, self.tree = function, parent, tree
        self.counts: Counts = defaultdict(int)
        self.calls: dict[tuple[int, int], Call] = {}


class Call:
    """The calls from one instruction to one function. It has a node, or else the counts of all that a library ran."""

    __slots__ = ("callee", "count", "library", "node", "site")

    def __init__(self, site: int, callee: Function, node: Node | None) -> None:
        self.site, self.callee, self.node = site, callee, node
        self.count = 0
        self.library: dict[int, Counts] = {}


class Tree:
    """The call paths of one test. Parents come before their children in `nodes`."""

    MOST_NODES = 200_000

    def __init__(self) -> None:
        self.root = Node(None, None, self)
        self.nodes: list[Node] = []
        self.shared: dict[int, Node] = {}
        self.signatures: set[str] = set()

    def clear(self) -> None:
        """Breaks its cycles, which would keep the garbage collector busy."""
        for node in [self.root, *self.nodes]:
            node.calls.clear()
        self.nodes.clear()

    def child(self, parent: Node, function: Function) -> Node:
        """A recursive call counts in its outermost one. Past the limit, a function has one node for all new paths."""
        above: Node | None = parent
        while above is not None and above.function is not function:
            above = above.parent
        full = len(self.nodes) >= self.MOST_NODES
        node = above or (self.shared.get(id(function)) if full else None)
        if node is None:
            node = Node(function, self.root if full else parent, self)
            self.nodes.append(node)
            if full:
                self.shared[id(function)] = node
        return node


Trips = dict[Loop, int]

# What is known of a running frame: its code and that code's size, where its edges are counted, its open loops, its
# function, the node that it works for, the instruction there (or -1 if it is that node's own frame), and the library
# call that it is part of. A tuple, since one is made for every call.
Record = tuple[CodeType, int, Counts, Trips | None, Function, Node | None, int, Call | None]


def take_steps(steps: list[Step], trips: Trips) -> None:
    for loop, step in steps:
        if step == ENTER:
            if loop in trips:
                loop.trips[trips[loop]] += 1
            trips[loop] = 0
        elif step == -ENTER:
            trips.pop(loop, None)
        elif loop in trips:
            trips[loop] += step


def close_loops(trips: Trips) -> None:
    for loop, count in trips.items():
        loop.trips[count] += 1
    trips.clear()


class Monitor:
    """Takes the interpreter's events. Frames are known by identity, which serves threads and generators alike."""

    # No well-known tool, such as coverage.py or cProfile, takes these.
    TOOL_IDS = (4, 3)

    def __init__(self, project: Project) -> None:
        self.project = project
        self.tree = Tree()
        self.functions: dict[int, Function] = {}
        self.records: dict[int, Record] = {}
        self.source = functools.cache(Source)
        self.failure: str | None = None
        self.tool: int | None = None
        self.flow = 0

    def start(self) -> None:
        monitoring, events = sys.monitoring, sys.monitoring.events
        tool = next(tool for tool in self.TOOL_IDS if monitoring.get_tool(tool) is None)
        monitoring.use_tool_id(tool, "tripcount")
        self.tool = tool
        sides = ("BRANCH_LEFT", "BRANCH_RIGHT") if hasattr(events, "BRANCH_LEFT") else ("BRANCH",)
        self.flow = sum(getattr(events, name) for name in (*sides, "JUMP", "PY_RETURN", "PY_YIELD"))
        for name, callback in self.callbacks().items():
            for event in sides if name == "BRANCH" else (name,):
                monitoring.register_callback(tool, getattr(events, event), callback)
        monitoring.set_events(tool, events.PY_START | events.PY_RESUME | events.RAISE | events.RERAISE)

    def stop(self) -> None:
        tool, self.tool = self.tool, None
        if tool is not None:
            sys.monitoring.set_events(tool, 0)
            for function in list(self.functions.values()):
                sys.monitoring.set_local_events(tool, function.code, 0)
            for record in list(self.records.values()):
                close_loops(record[3] or {})

    def fail(self, failure: Exception) -> None:
        """Near the limit of recursion only the one event is lost, and the program meets the limit by itself."""
        if not isinstance(failure, RecursionError) and self.failure is None:
            self.failure = f"{type(failure).__name__}: {failure}"
            self.stop()

    def discover(self, code: CodeType, frame: FrameType) -> Function:
        module = str(frame.f_globals.get("__name__", ""))
        kind, file = self.project.place(code.co_filename, module)
        if kind is Kind.STANDARD and (module, code.co_name) in (("re", "_compile"), ("enum", "_missing_")):
            kind = Kind.UNSTEADY
        source = self.source(code.co_filename) if kind in (Kind.PROJECT, Kind.TEST) else None
        name = f"{module}.{code.co_qualname}{source.number(code) if source else ''}".replace(".<locals>", "")
        function = self.functions.setdefault(id(code), Function(code, kind, name, file, source))
        if self.tool is not None and kind in (Kind.PROJECT, Kind.DEPENDENCY, Kind.STANDARD):
            calls = sys.monitoring.events.CALL if kind is Kind.PROJECT else 0
            sys.monitoring.set_local_events(self.tool, code, self.flow | calls)
        return function

    def note_builtin(self, code: CodeType, at: int, callee: object, _: object) -> object:
        if type(callee) in (BuiltinFunctionType, MethodDescriptorType):
            self.functions[id(code)].builtins[at] = getattr(callee, "__qualname__", "")
        return sys.monitoring.DISABLE

    def owner(self, frame: FrameType | None) -> tuple[Node, int]:
        """The nearest node of the current tree on a stack, and its instruction."""
        while frame is not None:
            record = self.records.get(id(frame))
            if record and record[0] is frame.f_code and (node := record[5]):
                if node.tree is self.tree or node.tree is IMPORTING:
                    return node, frame.f_lasti if record[6] < 0 else record[6]
                break
            frame = frame.f_back
        return self.tree.root, 0

    def callbacks(self) -> dict[str, Callable[..., object]]:
        """These run for every event. They are closures with few calls in them, since each lookup shows in the overhead."""
        functions, records, get_frame, disable = self.functions, self.records, sys._getframe, sys.monitoring.DISABLE
        project, test, dependency, standard = Kind.PROJECT, Kind.TEST, Kind.DEPENDENCY, Kind.STANDARD
        importer, runner, importing = Kind.IMPORT, Kind.RUNNER, IMPORTING.root
        discarded: Counts = defaultdict(int)
        # The record of the frame that is running, if that is known. Looking one up takes longer than counting.
        nobody = running = cast(Record, (None,) * 8)

        def enter(frame: FrameType, code: CodeType, at: int, trips: Trips | None, is_call: bool) -> object:
            nonlocal running
            running = nobody
            code_id = id(code)
            function = functions.get(code_id)
            if function is None:
                function = self.discover(code, frame)
            kind = function.kind
            if kind is runner:
                return disable
            if function.thread != get_ident():
                function.is_in_threads = True
            caller = frame.f_back
            above = records.get(id(caller))
            if above is not None and caller is not None and above[0] is caller.f_code:
                _, _, outer, _, _, node, site, call = above
                if site < 0:
                    site = caller.f_lasti
            else:
                outer, node, site, call = discarded, None, 0, None
            tree = self.tree
            if (kind is project or kind is test) and (node is None or node.tree is not tree):
                node, site = self.owner(caller)
            if kind is importer or node is importing:
                records[id(frame)] = (code, 0, discarded, None, function, importing, 0, None)
                return None
            if kind is test:
                tree.signatures.add(function.signature)
            is_own = kind is project or (kind is test and node is tree.root)
            if node is None or not (is_own or kind is dependency or (kind is standard and outer is not discarded)):
                records[id(frame)] = (code, 0, discarded, None, function, node, site, None)
                return None

            if is_own or call is None:
                key = (code_id, site)
                call = node.calls.get(key)
                if call is None:
                    call = node.calls.setdefault(key, Call(site, function, tree.child(node, function) if is_own else None))
                call.count += is_call
            size = function.size
            edge = at if is_call else at * size + at
            if call.node is None:
                counts = call.library.get(code_id) or call.library.setdefault(code_id, defaultdict(int))
                record: Record = (code, size, counts, None, function, node, site, call)
            else:
                counts = call.node.counts if kind is project else discarded
                if function.has_loops:
                    trips = {} if trips is None else trips
                    take_steps(function[edge].steps, trips)
                record = (code, size, counts, trips, function, call.node, -1, None)
            counts[edge] += 1
            records[id(frame)] = record
            running = nobody if function.is_in_threads else record
            return None

        def on_start(code: CodeType, at: int) -> object:
            try:
                # A frame may end without an event, so its loops are closed once another has its address.
                frame = get_frame(1)
                old = records.get(id(frame))
                if old is not None and old[3]:
                    close_loops(old[3])
                return enter(frame, code, at, None, True)
            except Exception as failure:
                self.fail(failure)
            return None

        def on_resume(code: CodeType, at: int) -> object:
            """A generator works for whoever started it, until it is resumed in another test."""
            nonlocal running
            try:
                frame = get_frame(1)
                record = records.get(id(frame), nobody)
                known, size, counts, trips, function, node, _, _ = record
                if known is not code or node is None or node.tree is not self.tree:
                    return enter(frame, code, at, trips if known is code else None, False)
                edge = at * size + at
                counts[edge] += 1
                if trips is not None and (steps := function[edge].steps):
                    take_steps(steps, trips)
                if function.thread != get_ident():
                    function.is_in_threads = True
                running = nobody if function.is_in_threads else record
            except Exception as failure:
                self.fail(failure)
            return None

        def on_leave(code: CodeType, at: int, value: object) -> None:
            nonlocal running
            running = nobody

        def on_branch(code: CodeType, source: int, to: int) -> None:
            nonlocal running
            try:
                record = running
                if record[0] is not code:
                    record = records.get(id(get_frame(1)), nobody)
                    if record[0] is not code:
                        return  # The frame began before the counting did.
                    running = nobody if record[4].is_in_threads else record
                edge = source * record[1] + to
                record[2][edge] += 1
                trips = record[3]
                if trips is not None and (steps := record[4][edge].steps):
                    loop, step = steps[0]
                    if step == TRIP and len(steps) == 1 and loop in trips:
                        trips[loop] += 1
                    else:
                        take_steps(steps, trips)
            except Exception as failure:
                self.fail(failure)

        def count(code: CodeType, source: int, to: int) -> None:
            nonlocal running
            running = nobody
            known, size, counts, trips, function, _, _, _ = records.get(id(get_frame(2)), nobody)
            if known is code and counts is not discarded:
                counts[source * size + to] += 1
                if trips is not None:
                    take_steps(function[source * size + to].steps, trips)

        def on_jump(code: CodeType, source: int, to: int) -> object:
            try:
                if not functions[id(code)].spins(source):
                    return disable
                count(code, source, to)
            except Exception as failure:
                self.fail(failure)
            return None

        def handler_of(code: CodeType, at: int) -> int:
            """From the table, since CPython retries for ever an EXCEPTION_HANDLED that meets the limit of recursion."""
            function = functions.get(id(code))
            if function is None or function.kind is runner:
                return 0
            return next((entry.target for entry in function.handlers if entry.start <= at < entry.end), 0)

        def on_raise(code: CodeType, at: int, exception: BaseException) -> None:
            try:
                # That is how an await returns, and how a for loop ends.
                stopped = code.co_code[at] if isinstance(exception, StopIteration) else None
                if at and stopped != SEND:
                    count(code, 0, -at)
                if stopped not in (SEND, FOR_ITER) and (handler := handler_of(code, at)):
                    count(code, handler, handler)
            except Exception as failure:
                self.fail(failure)

        def on_reraise(code: CodeType, at: int, _: BaseException) -> None:
            try:
                if handler := handler_of(code, at):
                    count(code, handler, handler)
            except Exception as failure:
                self.fail(failure)

        return {
            "PY_START": on_start,
            "PY_RESUME": on_resume,
            "PY_RETURN": on_leave,
            "PY_YIELD": on_leave,
            "BRANCH": on_branch,
            "JUMP": on_jump,
            "RAISE": on_raise,
            "RERAISE": on_reraise,
            "CALL": self.note_builtin,
        }


# The node of whatever runs for the sake of an import, which is done once and for no one test.
IMPORTING = Tree()


# --- The profile

Rows = dict[str, list[list[Any]]]

# The columns of each kind of row that hold names.
NAMED_COLUMNS = {"functions": (0,), "lines": (0,), "calls": (0, 2), "library_calls": (0, 2), "frames": (1,)}
LEAST_FRAME_SHARE = 0.005


class TestRows:
    """Turns the tree of one test into the rows of the native format's work section."""

    def __init__(self, tree: Tree, monitor: Monitor, profile: Profile) -> None:
        self.tree, self.functions, self.profile = tree, monitor.functions, profile
        self.sums: dict[str, defaultdict[tuple[Any, ...], list[int]]] = {
            kind: defaultdict(lambda: [0, 0]) for kind in NAMED_COLUMNS
        }
        self.own: dict[Node, int] = {}
        self.total: defaultdict[Node, int] = defaultdict(int)
        self.calls_of_test: Counter[str] = Counter()
        self.edges: defaultdict[int, Counts] = defaultdict(lambda: defaultdict(int))
        nodes = list(tree.nodes)
        for node in reversed(nodes):
            self.add(node)
        self.add(tree.root)
        self.add_lines()
        self.rows: Rows = {
            kind: [[*key, max(0, count), max(0, cost)] for key, (count, cost) in sums.items() if count > 0 or cost > 0]
            for kind, sums in self.sums.items()
        }
        self.rows["frames"] = self.frames(nodes)

    def sum(self, kind: str, key: tuple[Any, ...], count: int, cost: int) -> None:
        figures = self.sums[kind][key]
        figures[0] += count
        figures[1] += cost

    def add(self, node: Node) -> None:
        """Its children have been added. Each dictionary is copied first, since other threads may still be counting."""
        function, own = node.function, 0
        if function is not None:
            edges = self.edges[id(function.code)]
            for edge, count in node.counts.copy().items():
                edges[edge] += count
                own += count * function[edge].cost
        calls = list(node.calls.values())
        # Several instructions may call one child. They share its cost by their numbers of calls.
        calls_to: defaultdict[Node | None, int] = defaultdict(int)
        for call in calls:
            calls_to[call.node] += call.count or 1
        for call in calls:
            cost = self.cost_in_library(call) if call.library else 0
            own += cost
            if call.node is not None:
                self.sum("functions", (call.callee.name,), call.count, 0)
                if call.node.parent is node:
                    cost = self.total[call.node] * (call.count or 1) // calls_to[call.node]
            if function is not None:
                self.add_call(function, call, cost)
        self.own[node] = own
        self.total[node] += own
        if function is not None and node.parent is not None:
            self.total[node.parent] += self.total[node]
            self.sum("functions", (function.name,), 0, self.total[node])

    def cost_in_library(self, call: Call) -> int:
        cost = 0
        for code_id, counts in call.library.copy().items():
            function = self.functions[code_id]
            for edge, count in counts.copy().items():
                cost += count * function[edge].cost
        return cost

    def add_call(self, caller: Function, call: Call, cost: int) -> None:
        line = caller.line(call.site)
        if caller.kind is Kind.TEST:
            self.calls_of_test[call.callee.name] += call.count
        if call.node is None:
            self.sum("lines", (caller.name, line), 0, cost)
            self.sum("library_calls", (caller.name, line, call.callee.name), 0, cost)
            return
        self.sum("calls", (caller.name, line, call.callee.name), call.count, cost)
        if caller.kind is Kind.PROJECT and call.count:
            self.profile.called[id(caller.code), caller.instruction_at(call.site)][call.callee.name] += call.count

    def add_lines(self) -> None:
        for code_id, edges in self.edges.items():
            function = self.functions[code_id]
            self.profile.symbols[function.name] = (function.file, function.code.co_firstlineno)
            lines, name = self.sums["lines"], function.name
            for edge, count in edges.items():
                function.edges[edge] += count
                for line, (entered, cost) in function[edge].lines.items():
                    figures = lines[name, line]
                    figures[0] += count * entered
                    figures[1] += count * cost

    def frames(self, nodes: list[Node]) -> list[list[Any]]:
        least = LEAST_FRAME_SHARE * self.total[self.tree.root]
        rows: list[list[Any]] = []
        row_of: dict[Node | None, int] = {self.tree.root: -1}
        small: Counter[int] = Counter()
        for node in nodes:
            if node.function is not None and node.parent in row_of and self.total[node] > 0:
                if self.total[node] < least:
                    small[row_of[node.parent]] += self.total[node]
                else:
                    row_of[node] = len(rows)
                    rows.append([row_of[node.parent], node.function.name, 0, len(rows), max(0, self.own[node])])
        return rows + [[parent, None, 0, len(rows) + i, cost] for i, (parent, cost) in enumerate(small.items())]


def bucket(trips: int) -> tuple[int, int]:
    """One for each count to 32, and then doubling."""
    low = 1 << (trips - 1).bit_length() - 1 if trips > 32 else trips - 1
    return low + 1, 2 * low if trips > 32 else trips


class Profile:
    """What one process counted, to which those of other processes can be added."""

    BUILTINS_NAMED = 5

    def __init__(self) -> None:
        # Packed, since the rows of a large suite would take gigabytes.
        self.tests: list[tuple[str, str, bytes]] = []
        self.symbols: dict[str, tuple[str, int]] = {}
        self.called: defaultdict[tuple[int, int], defaultdict[str, int]] = defaultdict(lambda: defaultdict(int))
        # By section and location: its line, and its counts by outcome, number of trips or target.
        self.sites: dict[tuple[str, str], tuple[int, Counter[Any]]] = {}
        self.builtins: Counter[str] = Counter()

    def add_test(self, name: str, case: str, tree: Tree, monitor: Monitor) -> None:
        test = TestRows(tree, monitor, self)
        signature = f"{digest(sorted(test.calls_of_test.items()))}-{digest(sorted(tree.signatures), case)}"
        self.tests.append((name, signature, zlib.compress(marshal.dumps(test.rows), 1)))
        tree.clear()

    def add_site(self, section: str, location: str, line: int, counts: dict[Any, int]) -> None:
        if any(counts.values()):
            self.sites.setdefault((section, location), (line, Counter()))[1].update(counts)

    def add_sites(self, function: Function) -> None:
        name = function.name
        for number, (line, outcomes) in enumerate(function.branches()):
            self.add_site("branches", f"{name}:if{number}", line, dict(enumerate(outcomes or ())))
        for number, loop in enumerate(function.loops()):
            self.add_site("loops", f"{name}:loop{number}", loop.line, loop.trips)
        for number, at in enumerate(function.having(CALLS)):
            targets = self.called[id(function.code), at]
            self.add_site("indirect_calls", f"{name}:call{number}", function.line(at), targets)
        for edge, count in function.edges.items():
            for at in function.builtins.keys() & function[edge].offsets:
                self.builtins[function.builtins[at]] += count if edge > 0 else -count

    def pack(self) -> bytes:
        sites = [(*key, line, dict(counts)) for key, (line, counts) in self.sites.items()]
        return marshal.dumps((self.tests, self.symbols, sites, dict(self.builtins)))

    def add_packed(self, packed: bytes) -> None:
        tests, symbols, sites, builtins = marshal.loads(packed)
        self.tests += tests
        self.symbols |= symbols
        self.builtins.update(builtins)
        for site in sites:
            self.add_site(*site)

    def warnings(self) -> list[str]:
        if not self.sites and not self.builtins and not any(not TEST_PATH.fullmatch(file) for file, _ in self.symbols.values()):
            return ["Not seen: none of the project's code ran. If it is installed, name it with --tripcount-package."]
        busiest = ", ".join(f"{name} {count:,} times" for name, count in self.builtins.most_common(self.BUILTINS_NAMED))
        return [
            "Not seen: work done in C, such as sorting, matching a pattern or searching a list, costs one bytecode."
            + (f" The project calls {busiest}." if busiest else "")
        ]

    def write(self, out: IO[str]) -> None:
        top: dict[str, Any] = {
            "metadata": {"python": sys.version.split()[0], "warnings": self.warnings()},
            "total_samples": None,
            "not_recorded": ["blocks"],
            "functions": {name: {"file": file, "line": line} for name, (file, line) in self.symbols.items()},
        }
        for (section, location), (line, counts) in self.sites.items():
            top.setdefault(section, {})[location] = {"line": line, **self.site(section, counts)}
        out.write(json.dumps(top)[:-1] + ', "work": {"metrics": {"bytecodes": "bytecodes"}, "tests": {')
        names: dict[str | None, int] = {None: -1}
        for number, (name, signature, packed) in enumerate(self.tests):
            rows: Rows = marshal.loads(zlib.decompress(packed))
            for kind, columns in NAMED_COLUMNS.items():
                for column in columns:
                    for row in rows[kind]:
                        row[column] = names.setdefault(row[column], len(names) - 1)
            test = json.dumps({"signature": signature, **rows}, separators=(",", ":"))
            out.write(f"{',' if number else ''}\n{json.dumps(name)}: {test}")
        out.write(f'}}, "names": {json.dumps(list(names)[1:])}}}}}\n')

    @staticmethod
    def site(section: str, counts: Counter[Any]) -> dict[str, Any]:
        if section == "branches":
            return {"true_count": counts[0], "false_count": counts[1]}
        if section == "indirect_calls":
            return {"total_calls": counts.total(), "targets": counts}
        buckets: Counter[tuple[int, int]] = Counter()
        for trips, entries in counts.items():
            buckets[bucket(trips)] += entries
        return {
            "entry_count": counts.total(),
            "total_iterations": sum(trips * entries for trips, entries in counts.items()),
            "min_iterations": min(counts),
            "max_iterations": max(counts),
            "histogram": [[*limits, entries] for limits, entries in sorted(buckets.items())],
        }


class Collector:
    """Counts a process. If it fails, it warns and writes nothing, since part of a profile would pass for the whole."""

    def __init__(self, project: Project) -> None:
        self.monitor = Monitor(project)
        self.outside = self.monitor.tree
        self.profile = Profile()

    @contextlib.contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as failure:
            self.monitor.failure = self.monitor.failure or f"{type(failure).__name__}: {failure}"
            self.monitor.stop()

    @contextlib.contextmanager
    def counting_into(self, tree: Tree) -> Iterator[None]:
        before, self.monitor.tree = self.monitor.tree, tree
        try:
            yield
        finally:
            self.monitor.tree = before

    def start(self) -> None:
        with self.guarded():
            self.monitor.start()

    def stop(self) -> None:
        with self.guarded():
            self.monitor.stop()
            if self.outside.nodes:
                self.profile.add_test(OUTSIDE, "", self.outside, self.monitor)
            for function in list(self.monitor.functions.values()):
                if function.kind is Kind.PROJECT:
                    self.profile.add_sites(function)

    def write(self, path: Path) -> None:
        with self.guarded():
            if self.monitor.failure is None:
                part = path.with_name(path.name + ".part")
                path.parent.mkdir(parents=True, exist_ok=True)
                with gzip.open(part, "wt", 3, "utf-8") if path.suffix == ".gz" else part.open("w", encoding="utf-8") as out:
                    self.profile.write(out)
                part.replace(path)
        if self.monitor.failure is not None:
            warn(f"the collector failed, and wrote no profile: {self.monitor.failure}")
            with contextlib.suppress(OSError):
                path.unlink()


# --- pytest


def plain(value: object, depth: int = 0) -> object:
    """What a test's parameter holds, without addresses or the order of a set."""
    if type(value) in (str, bytes, int, float, bool, range):
        return value.replace(os.getcwd(), "") if isinstance(value, str) else value
    if depth < 8 and isinstance(value, list | tuple | dict):
        return [plain(item, depth + 1) for item in (value.items() if isinstance(value, dict) else value)]
    return type(value).__name__


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("tripcount")
    group.addoption("--tripcount", metavar="FILE", help="count each test's work, and write the profile to FILE")
    group.addoption(
        "--tripcount-package",
        metavar="NAME",
        action="append",
        default=[],
        help="a package that is the project's although it is installed, or outside the root folder",
    )


def pytest_configure(config: pytest.Config) -> None:
    import pytest

    if not config.getoption("tripcount"):
        return
    path = config.invocation_params.dir / config.getoption("tripcount")
    # A project's settings for pytest may be in its folder of tests.
    root = min(config.rootpath, Path(os.path.commonpath([config.rootpath, Path.cwd()])), key=lambda it: len(it.parts))
    collector = Collector(Project(root if root.name else config.rootpath, config.getoption("tripcount_package"), True))
    tree_key = pytest.StashKey[Tree]()

    class Plugin:
        """A test is its own fixtures and its call. Collection, shared fixtures and every teardown are no test's."""

        @pytest.hookimpl(tryfirst=True)
        def pytest_runtestloop(self) -> None:
            collector.start()

        @pytest.hookimpl(hookwrapper=True)
        def pytest_runtest_setup(self, item: pytest.Item) -> Generator[None]:
            item.stash[tree_key] = Tree()
            with collector.counting_into(item.stash[tree_key]):
                yield

        @pytest.hookimpl(hookwrapper=True)
        def pytest_fixture_setup(self, fixturedef: Any) -> Generator[None]:
            shared = fixturedef.scope != "function"
            with collector.counting_into(collector.outside if shared else collector.monitor.tree):
                yield

        @pytest.hookimpl(hookwrapper=True)
        def pytest_runtest_call(self, item: pytest.Item) -> Generator[None]:
            tree = item.stash.setdefault(tree_key, Tree())
            del item.stash[tree_key]
            with collector.counting_into(tree):
                yield
            with collector.guarded():
                case = digest(plain(getattr(getattr(item, "callspec", None), "params", None)))
                collector.profile.add_test(item.nodeid, case, tree, collector.monitor)

        @pytest.hookimpl(optionalhook=True)
        def pytest_testnodedown(self, node: Any) -> None:
            with collector.guarded():
                packed = getattr(node, "workeroutput", {}).get("tripcount", "a worker of pytest-xdist died")
                if isinstance(packed, str):
                    collector.monitor.failure = packed
                else:
                    collector.profile.add_packed(packed)

        def pytest_sessionfinish(self) -> None:
            collector.stop()
            to_controller = getattr(config, "workeroutput", None)
            if to_controller is None:
                collector.write(path)
            else:
                to_controller["tripcount"] = collector.monitor.failure or collector.profile.pack()

    config.pluginmanager.register(Plugin(), "tripcount-collector")


# --- A script or a module


def main() -> None:
    parser = argparse.ArgumentParser(description="Runs a script or a module, and counts its work.")
    parser.add_argument("--out", default="profile.json", type=Path, help="a name that ends in .gz is gzipped")
    parser.add_argument("--package", action="append", default=[], help="one that is the project's although it is installed")
    parser.add_argument("-m", dest="is_module", action="store_true", help="the program is a module")
    parser.add_argument("program")
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    path, process = options.out.absolute(), os.getpid()
    collector = Collector(Project(Path.cwd(), options.package, False))
    sys.argv = [options.program, *options.arguments]
    sys.path[0] = os.getcwd() if options.is_module else os.path.dirname(os.path.abspath(options.program))
    collector.start()
    try:
        if options.is_module:
            runpy.run_module(options.program, run_name="__main__", alter_sys=True)
        else:
            runpy.run_path(os.path.abspath(options.program), run_name="__main__")
    finally:
        if os.getpid() == process:
            collector.stop()
            collector.write(path)


if __name__ == "__main__":
    main()
