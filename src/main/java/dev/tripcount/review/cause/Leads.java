package dev.tripcount.review.cause;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.source.LineChange;
import dev.tripcount.diff.source.LineMap;
import dev.tripcount.profile.text.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides which of a function's changed lines the evidence leads to: one that costs more, or that steers or feeds one
 * that does. It reads only text, so it follows a value for one step.
 */
final class Leads {
    /** How far from a costlier line a condition or a loop's header still steers it. */
    private static final int NEAR = 30;

    /** Longer lines are generated or minified. */
    private static final int LONGEST_LINE = 400;

    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern LOOP = Pattern.compile("\\b(?:for|while|loop|do)\\b");
    private static final Pattern CONTROL =
            Pattern.compile("\\b(?:for|while|loop|do|if|elif|else|switch|match|case|return|break|continue|goto)\\b");

    /** A name that is assigned, stepped, or has a method called on it for its effect. */
    private static final Pattern WRITTEN = Pattern.compile(
            "(\\w++)(?:\\[[^]]*+]|(?:\\.|->)\\w++)*+\\s*+(?:(?:,\\s*\\w+\\s*)?(?::\\s*\\w+\\s*)?[-+*/%|&^:<>]?=(?!=)|\\+\\+|--)|^\\s*(\\w+)(?:\\.|->)\\w+\\(");

    private final List<String> text;
    private final LineMap map;
    private final Set<Integer> costlier;
    private final Set<String> used;

    /** @param costlier the head's lines that hold the rise, with the calls that they make */
    Leads(List<LineChange> lines, List<String> text, LineMap map, Set<Integer> costlier) {
        this.text = text;
        this.map = map;
        this.costlier = costlier;
        List<String> body = lines.stream()
                .filter(it -> !it.removed())
                .map(it -> at(it.line()))
                .toList();
        Set<String> direct = names(lines.stream()
                .map(LineChange::line)
                .filter(line -> costlier.contains(line)
                        || (isNear(line) && LOOP.matcher(at(line)).find()))
                .map(this::at));
        this.used = new HashSet<>(direct);
        used.addAll(names(body.stream().filter(line -> written(line).anyMatch(direct::contains))));
    }

    private static Set<String> names(Stream<String> lines) {
        return lines.flatMap(line -> NAME.matcher(line).results())
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    private String at(int line) {
        return line < 1 || line > text.size() ? "" : Words.shortened(text.get(line - 1), LONGEST_LINE);
    }

    private boolean isNear(int line) {
        return costlier.stream().anyMatch(other -> Math.abs(other - line) <= NEAR);
    }

    /** Whether the costlier lines, the loops around them, or what feeds those, use a name. */
    boolean uses(String name) {
        return used.contains(name);
    }

    boolean toNewCode(int line) {
        boolean continues =
                at(line).stripLeading().startsWith(".") || at(line - 1).matches(".*[,(]\\s*");
        boolean sameStatement =
                continues && IntStream.rangeClosed(line - 2, line + 2).anyMatch(costlier::contains);
        return map.hasNewCode(line)
                && (costlier.contains(line)
                        || sameStatement
                        || matters(at(line), line)
                        || (map.toBase(line) > 0 && matters(map.baseText(map.toBase(line)), line)));
    }

    boolean toCodeRemovedAbove(int line) {
        return map.lostCodeAbove(line)
                && map.removedAbove(line).stream().anyMatch(was -> matters(map.baseText(was), line));
    }

    private boolean matters(String code, int line) {
        String shown = Words.shortened(code, LONGEST_LINE);
        // A return after all the costlier lines steers none of them.
        boolean steers = isNear(line)
                && CONTROL.matcher(shown).find()
                && (costlier.stream().anyMatch(other -> other >= line)
                        || shown.matches(".*\\b(?:break|continue|while|if)\\b.*"));
        return steers || written(shown).anyMatch(used::contains);
    }

    private static Stream<String> written(String line) {
        return WRITTEN.matcher(line).results().map(found -> requireNonNullElse(found.group(1), found.group(2)));
    }
}
