package dev.tripcount.format.callgrind;

import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.format.Lines;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class CallgrindReader {
    private static final String NO_FILE = "???";

    /** The first call through a PLT goes here, which does not make the site indirect. */
    private static final String RESOLVER = "_dl_runtime_resolve";

    private record PendingJump(long count, Columns.Target target) {}

    private final Lines lines;
    private final ReadContext context;
    private final Columns columns;
    private final Names objects;
    private final Names files;
    private final Names functions;
    private final Costs costs;
    private final EndOfFileCheck ending;
    private final Events events;

    /** An unconditional jump, whose own position is on the next line. */
    private @Nullable PendingJump pending;

    private String object = NO_FILE;
    private String file = NO_FILE;
    private String inlinedFile = NO_FILE;
    private FunctionSums.@Nullable Part part;
    private @Nullable String calleeObject;
    private @Nullable String calleeFile;
    private @Nullable String callee;

    CallgrindReader(Lines lines, ReadContext context) {
        this.lines = lines;
        this.context = context;
        this.columns = new Columns(lines);
        this.objects = new Names(lines, context);
        this.files = new Names(lines, context);
        this.functions = new Names(lines, context);
        this.events = new Events(columns, context);
        this.costs = new Costs(context, events);
        this.ending = new EndOfFileCheck(lines, context);
    }

    Reading read() throws IOException {
        for (String line = lines.next(); line != null; line = lines.next()) {
            char first = line.charAt(0);
            if ((first >= '0' && first <= '9') || first == '+' || first == '-' || first == '*') {
                long[] own = events.ownCosts(line);
                part().addSelf(own, columns.line(), inlinedFrom());
                ending.cost(own[events.chosen()]);
                followFlow();
            } else if (first == '=') {
                if (line.contains("NEW PROFILING FILE")) {
                    ending.banner();
                }
            } else {
                directive(line);
            }
        }
        if (events.size() == 0) {
            throw lines.truncated("before its events: line");
        }
        ending.check();
        Profile sites = costs.sites();
        return events.reading((event, position) -> costs.profile(sites, event, position, ending.byValgrind()));
    }

    private void directive(String line) throws IOException {
        int end = 0;
        while (end < line.length() && Character.isLetter(line.charAt(end))) {
            end++;
        }
        String value = line.substring(Math.min(end + 1, line.length()));
        if (line.startsWith(":", end)) {
            header(line.substring(0, end), value.strip());
        } else if (line.startsWith("=", end)) {
            body(line.substring(0, end), value);
        } else {
            throw lines.broken("expected costs, or a line such as fn=name, but found " + Words.quoted(line));
        }
    }

    private void header(String name, String value) {
        switch (name) {
            case "creator" -> ending.creator(value);
            case "version", "part" -> ending.expectCosts();
            case "desc" -> ending.description(value);
            case "summary" -> ending.summary();
            case "positions" -> columns.name(List.of(value.split("\\s+")));
            case "events" -> {
                events.name(List.of(value.split("\\s+")));
                ending.startPart();
            }
            case "totals" -> {
                columns.start(value, 0);
                ending.totals(columns.cost(events.chosenColumn()));
            }
            default -> {}
        }
    }

    private void body(String name, String value) throws IOException {
        ending.expectCosts();
        switch (name) {
            case "ob" -> object = objects.resolve(value);
            case "fl" -> {
                file = files.resolve(value);
                inlinedFile = file;
            }
            case "fi", "fe" -> inlinedFile = files.resolve(value);
            case "fn" -> {
                part = part(object, file, functions.resolve(value));
                inlinedFile = file;
            }
            case "cob" -> calleeObject = objects.resolve(value);
            case "cfi", "cfl" -> calleeFile = files.resolve(value);
            case "cfn" -> callee = functions.resolve(value);
            case "jfi" -> files.resolve(value);
            case "jfn" -> functions.resolve(value);
            case "calls" -> call(value);
            case "jcnd" -> conditionalJump(value);
            case "jump" -> jump(value);
            default -> context.skip("Lines that start with " + Words.quoted(name + "=") + ".");
        }
    }

    private boolean hasFlow() {
        return events.countsInstructions() && columns.hasAddresses();
    }

    private void followFlow() {
        if (hasFlow()) {
            function().flow.executed(columns.address(), events.instructions());
            if (pending != null) {
                jumped(pending.target(), pending.count(), false);
            }
        }
        pending = null;
    }

    private void jump(String value) {
        if (hasFlow()) {
            columns.start(value, 0);
            pending = new PendingJump(columns.cost(0), columns.target());
        }
        ending.cost(0);
    }

    private void jumped(Columns.Target target, long count, boolean conditional) {
        function()
                .flow
                .jumped(
                        new ControlFlow.Jump(
                                columns.address(), target.address(), conditional, columns.line(), inlinedFrom()),
                        count);
    }

    /** The line after a call holds its inclusive cost, which is not the caller's own. */
    private void call(String value) throws IOException {
        if (callee == null) {
            throw lines.broken("calls= comes before any cfn= names the callee");
        }
        columns.start(value, 0);
        long calls = columns.cost(0);
        long[] cost = events.costs(lines.expect("the cost of a call"));
        FunctionSums.Part target =
                part(requireNonNullElse(calleeObject, object), requireNonNullElse(calleeFile, inlinedFile), callee);
        part().addCall(target, calls, cost, columns.line(), inlinedFrom());
        if (columns.hasAddresses() && !callee.startsWith(RESOLVER)) {
            function()
                    .addCall(
                            new FunctionSums.CallInstruction(columns.line(), columns.address(), inlinedFrom()),
                            target.function(),
                            calls);
        }
        if (hasFlow()) {
            function().flow.called(columns.address());
        }
        ending.cost(0);
        calleeObject = null;
        calleeFile = null;
    }

    /** Valgrind writes taken/executed, although its manual says executed, then taken. */
    private void conditionalJump(String value) throws IOException {
        columns.start(value, 0);
        long first = columns.cost(0);
        boolean takenFirst = columns.atSlash();
        long second = columns.cost(0);
        Columns.Target target = columns.target();
        columns.read(lines.expect("the position of a jump"));
        ending.cost(0);
        long taken = takenFirst ? first : second;
        long executed = takenFirst ? second : first;
        if (known(taken) && executed >= taken && executed > 0) {
            function()
                    .addJump(
                            columns.hasAddresses() ? instruction() : columns.line() + ":to" + target.line(),
                            taken,
                            executed - taken,
                            inlinedFrom());
            if (hasFlow()) {
                jumped(target, taken, true);
            }
        } else if (known(taken) && known(executed) && executed < taken) {
            context.warn("Jumps that were taken more often than they ran were left out.");
        }
    }

    /** Null within the function's own file. */
    private @Nullable String inlinedFrom() {
        return inlinedFile.equals(file) ? null : inlinedFile;
    }

    private String instruction() {
        return position(columns.line(), columns.address());
    }

    static String position(long line, long address) {
        return line + ":0x" + Long.toHexString(address);
    }

    private FunctionSums.Part part(String inObject, String inFile, String name) {
        return costs.part(given(inObject), given(inFile), name);
    }

    static @Nullable String given(String path) {
        return path.equals(NO_FILE) || path.equals("~") || path.isEmpty() ? null : path;
    }

    private FunctionSums function() {
        return part().function();
    }

    private FunctionSums.Part part() {
        if (part == null || events.size() == 0) {
            throw lines.broken("costs come before "
                    + (events.size() == 0 ? "events: says what they are" : "any fn= names their function"));
        }
        return part;
    }
}
