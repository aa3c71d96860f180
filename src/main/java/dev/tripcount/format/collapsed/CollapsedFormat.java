package dev.tripcount.format.collapsed;

import static dev.tripcount.format.collapsed.LineKind.MESSAGE;
import static dev.tripcount.format.collapsed.LineKind.NAME;
import static dev.tripcount.format.collapsed.LineKind.STACK;
import static dev.tripcount.format.collapsed.LineKind.WORDS;

import dev.tripcount.format.Lines;
import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import dev.tripcount.format.UnknownFormatException;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

public final class CollapsedFormat extends ProfileFormat {
    static final String ID = "collapsed";

    public CollapsedFormat() {
        super(ID, "collapsed stacks");
    }

    /** Most lines end in a number. The head may stop inside its last line, or even its first. */
    @Override
    public boolean recognises(Source source) {
        List<String> lines = Lines.of(source.head(), LineKind::isComment).toList();
        if (lines.isEmpty()
                || lines.get(0).indexOf('\0') >= 0
                || !source.jsonKeys().isEmpty()) {
            return false;
        }
        long weighted = lines.stream()
                .filter(line -> CollapsedReader.weightStart(line) > 0)
                .count();
        return (weighted > 0 && weighted >= lines.size() - 1 && CollapsedReader.weightStart(lines.get(0)) > 0)
                || weighted * 2 > lines.size()
                || (lines.size() == 1 && isCutStack(lines.get(0), source));
    }

    private static boolean isCutStack(String line, Source source) {
        return source.continues() ? line.contains(";") : source.head().endsWith(line) && LineKind.isBareStack(line);
    }

    @Override
    public Reading read(Source source, ReadContext context) throws IOException {
        refuseLog(source);
        try (Lines lines = source.lines("a file of collapsed stacks", context, LineKind::isComment)) {
            return Reading.of(new CollapsedReader(lines, context).read());
        }
    }

    /**
     * Stacks and names must outnumber messages. A file with no stack needs more proof: no message, few plain words, and no
     * word twice, since collapsing sums each.
     */
    private static void refuseLog(Source source) {
        Map<LineKind, List<String>> lines =
                Lines.of(source.head(), LineKind::isComment).collect(Collectors.groupingBy(LineKind::of));
        Function<LineKind, List<String>> of = kind -> lines.getOrDefault(kind, List.of());
        int code = of.apply(STACK).size() + of.apply(NAME).size();
        boolean flat = of.apply(STACK).isEmpty();
        List<String> prose = new ArrayList<>();
        if (flat || code <= of.apply(MESSAGE).size()) {
            prose.addAll(of.apply(MESSAGE));
        }
        if (flat && code < of.apply(WORDS).size()) {
            prose.addAll(of.apply(WORDS));
        }
        Set<String> seen = new HashSet<>();
        of.apply(NAME).stream()
                .filter(line -> flat && line.matches("\\p{L}+\\s+\\S+") && !seen.add(line.split("\\s", -1)[0]))
                .forEach(prose::add);
        if (!prose.isEmpty()) {
            throw new UnknownFormatException("The file looks like a log, not a profile: it has the line "
                    + Words.quoted(prose.get(0).replaceAll("\\p{C}", "?"))
                    + ". Send the file that the profiler wrote. If these are collapsed stacks of one frame each,"
                    + " put a root before each, as in \"all;load config 3\".");
        }
    }
}
