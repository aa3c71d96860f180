package dev.tripcount.review.cause;

import dev.tripcount.diff.source.LineChange;
import dev.tripcount.diff.source.LineMap;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the changed constants and fields that a function's costlier lines use. It reads only text, so it stays in the function's file. */
final class Definitions {
    private static final int MOST = 5;

    /** Longer lines are generated or minified. */
    private static final int LONGEST_LINE = 400;

    /** A macro, Go's {@code var name type}, or the name in front of the first {@code =}. */
    private static final Pattern DEFINED = Pattern.compile("^\\s*#\\s*define\\s+(\\w+)"
            + "|^\\s*(?:var|const)\\s+(\\w+)[^;]*$"
            + "|^[^=(]*?\\b(\\w++)(?:\\[\\w*])*\\s*(?::[^=]*)?=(?!=)");

    private Definitions() {}

    /** One entry for each changed definition. */
    static List<FunctionLineChanges> changedFor(FunctionLineChanges function) {
        List<String> text = function.text();
        LineMap map = function.map();
        Leads leads = function.leads();
        if (text == null || map == null || leads == null) {
            return List.of();
        }
        List<String> body = function.lines().stream()
                .filter(line -> !line.removed() && map.isCode(line.line()))
                .map(line -> text.get(line.line() - 1))
                .toList();

        // What is indented as deeply as the function is a local variable of another one.
        int depth =
                Math.max(1, body.stream().mapToInt(Definitions::indent).min().orElse(0));
        return IntStream.rangeClosed(1, text.size())
                .mapToObj(line -> new LineChange(line, map.toBase(line), map.change(line), null, null))
                .filter(line -> map.hasNewCode(line.line()))
                .filter(line -> indent(text.get(line.line() - 1)) < depth)
                .filter(line -> defined(text.get(line.line() - 1)).anyMatch(leads::uses))
                .limit(MOST)
                .map(line -> new FunctionLineChanges(
                        function.function(),
                        FunctionLineChanges.Role.DEFINITION,
                        function.path(),
                        List.of(line),
                        text,
                        map,
                        null))
                .toList();
    }

    private static Stream<String> defined(String line) {
        Matcher match = DEFINED.matcher(line);
        return line.length() <= LONGEST_LINE && match.find()
                ? Stream.of(match.group(1), match.group(2), match.group(3)).filter(Objects::nonNull)
                : Stream.empty();
    }

    private static int indent(String line) {
        return line.length() - line.stripLeading().length();
    }
}
