package dev.tripcount.advice;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.location.LibraryCode;
import dev.tripcount.profile.location.SourceLine;
import dev.tripcount.profile.text.Words;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies the advice rules to one run. */
public final class Advisor {
    /** A smaller saving is lost in the noise of any timing. */
    public static final double LEAST_SAVING = 0.005;

    /** Fewer calls, entries or runs than this show no reliable pattern. */
    static final long LEAST_EVENTS = 1_000;

    /** Smaller savings are kept too, so that advice which slips under the limit does not look as if it was followed. */
    private static final double LEAST_KEPT = LEAST_SAVING / 10;

    private static final int LONGEST_NAME = 60;
    private static final Pattern JAVA_PACKAGE = Pattern.compile("^(?:[a-z][a-z0-9_]*\\.){2,20}(?=[A-Z])");

    private final @Nullable Platform platform;
    private final List<Advice> candidates;
    private final double wholeRun;
    private final boolean missesSimulated;
    private final Set<SourceLine> callLines = new HashSet<>();

    public Advisor(Analysis analysis, RuntimeFacts facts) {
        Platform found = Platform.of(analysis).orElse(null);
        CostModel model = found == null ? null : new CostModel(analysis, found);
        double counted = model == null ? 0 : model.total();
        missesSimulated = facts.misses() != null;
        platform = counted > 0 ? found : null;
        candidates = model == null || platform == null ? List.of() : candidates(model, facts, counted * LEAST_KEPT);
        // Add the costs that no count includes, so that the savings sum to less than the whole run.
        wholeRun = counted
                + candidates.stream()
                        .filter(advice -> !advice.inCounts())
                        .mapToDouble(Advice::operations)
                        .sum();
    }

    private List<Advice> candidates(CostModel model, RuntimeFacts facts, double least) {
        // A statically linked library has no debug information, while the rest of its binary has.
        Set<String> withFiles = model.profile.functions().stream()
                .map(FunctionCounts::symbol)
                .filter(symbol -> symbol.file() != null)
                .map(Symbol::object)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        DirectCalls directCalls = new DirectCalls(model, facts.text());
        List<Advice> inlining =
                new InlineRule(model, facts, directCalls).advice(least).toList();
        callLines.addAll(directCalls.asked());
        return Stream.of(
                        inlining.stream(),
                        new UnrollRule(model).advice(least),
                        new DevirtualizeRule(model).advice(least),
                        new BranchRule(model, facts).advice(least))
                .flatMap(some -> some)
                .filter(advice -> advice.operations() >= least)
                .filter(advice -> advice.function().symbol().file() != null
                        || !withFiles.contains(advice.function().symbol().object()))
                .sorted(Comparator.comparingDouble(Advice::operations).reversed())
                .toList();
    }

    /** The lines whose text can change the advice, since it shows whether a call is direct. */
    public List<SourceLine> callLines() {
        return List.copyOf(callLines);
    }

    /** Null if the run does not count all its work, and so gets no advice. */
    public @Nullable Platform platform() {
        return platform;
    }

    /** Largest saving first, including some that are too small to show. */
    public List<Advice> candidates() {
        return candidates;
    }

    /** The advice worth showing, largest saving first. */
    public Stream<Advice> advice(LibraryCode libraries) {
        return candidates.stream()
                .filter(advice -> saving(advice) >= LEAST_SAVING && !libraries.has(atItsPlace(advice)));
    }

    /** Inlining puts a library's lines in the project's functions, even at their start, so use the site's own file. */
    private static Symbol atItsPlace(Advice advice) {
        Symbol function = advice.function().symbol();
        return new Symbol(
                function.rawName(),
                function.name(),
                advice.place().source() == null
                        ? function.file()
                        : advice.place().file(),
                function.object(),
                0,
                null);
    }

    /** Whether two runs' advice is based on the same kinds of evidence. */
    boolean isLike(Advisor other) {
        return platform == other.platform && missesSimulated == other.missesSimulated;
    }

    /** An estimate, as a share of the run. */
    public double saving(Advice advice) {
        return advice.operations() / wholeRun;
    }

    static String name(String name) {
        return Words.shortened(JAVA_PACKAGE.matcher(name).replaceFirst(""), LONGEST_NAME);
    }
}
