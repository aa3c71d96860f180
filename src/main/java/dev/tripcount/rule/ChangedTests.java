package dev.tripcount.rule;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.TestCosts;
import dev.tripcount.rule.Judgement.Change;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether a rise in a run of tests may only be that the commit has more or larger tests, which the run cannot tell apart. */
final class ChangedTests {

    private static final Pattern TEST_FILE = Pattern.compile(
            "(?:^|/)(?:tests?|__tests__|specs?|testdata|fixtures|__snapshots__)/|(?:^|/)(?:test_[^/]*|tests?\\.\\w+|conftest\\.py)$"
                    + "|[._](?:test|spec)\\.\\w+$");

    /** A test's signature covers its code, but not the files that it reads. */
    private static final Pattern CODE = Pattern.compile("\\.(?:py|go|[cm]?[jt]sx?|java|kt|groovy|scala)$");

    private static final Pattern RUNNER = Pattern.compile(
            "^(?:testing\\.tRunner|testing::|org[./](?:junit|testng)[./])|/_pytest/|/unittest/|node:internal/test_runner"
                    + "|node_modules/@?(?:vitest|jest|mocha)");
    private static final Pattern BENCHMARK =
            Pattern.compile("^testing\\.\\(\\*B\\)|^org[./]openjdk[./]jmh|pytest_benchmark|tinybench");

    /** Those whose tools leave the tests themselves out of their coverage. */
    private static final Pattern MOSTLY_TESTED = Pattern.compile("\\.(?:py|go|[cm]?[jt]sx?)$");

    private static final double LEAST_RISE_FOR_EACH_CALL = 1.1;
    private static final int MOST_NAMED = 3;

    private final Profiles profiles;
    private final RunPair runs;
    private final List<String> files;

    /** @param split whether the run is compared test by test */
    ChangedTests(Profiles profiles, RunPair runs, boolean split) {
        this.profiles = profiles;
        this.runs = runs;
        Profile head = runs.head().profile();
        boolean signed = split
                && head.tests().stream().anyMatch(test -> !test.signature().equals("0"));
        this.files = !split && !isOfTests(head)
                ? List.of()
                : profiles.changedPaths().stream()
                        .filter(path -> isTestFile(path)
                                && !(signed && CODE.matcher(path).find()))
                        .toList();
    }

    /** The functions that ran in some tests, without those in the tests' own files. */
    static Stream<FunctionCounts> codeRunBy(Profile profile, Collection<String> tests) {
        List<FunctionCounts> ran = tests.stream()
                .flatMap(name -> profile.tests().get(Keyed.indexOf(profile.tests(), name)).selfCosts().items().stream())
                .map(Tally.Item::key)
                .distinct()
                .filter(key -> !key.equals(TestCosts.SMALL_CALLS))
                .map(key -> requireNonNull(profile.function(key)))
                .toList();
        // Only a runner calls a test. In a format without callers, its file's name must tell.
        boolean hasCallers =
                ran.stream().anyMatch(function -> function.callSites().total() > 0);
        Set<String> testFiles = ran.stream()
                .filter(function -> (hasCallers || profile.measure().format().equals(Measure.NATIVE))
                        ? function.callSites().total() == 0
                        : isTestFile(function.symbol().file()))
                .flatMap(function -> Stream.ofNullable(function.symbol().file()))
                .collect(Collectors.toSet());
        return ran.stream()
                .filter(function -> !testFiles.contains(function.symbol().file()));
    }

    private static boolean isTestFile(@Nullable String path) {
        return path != null && TEST_FILE.matcher(path.replace('\\', '/')).find();
    }

    private boolean isOfTests(Profile run) {
        Predicate<Pattern> has = pattern -> run.functions().stream()
                .anyMatch(function -> pattern.matcher(function.name()).find()
                        || pattern.matcher(requireNonNullElse(function.symbol().file(), ""))
                                .find());
        if (profiles.workload().toLowerCase(Locale.ROOT).contains("bench") || has.test(BENCHMARK)) {
            return false;
        }
        boolean coverage =
                Set.of("lcov", "istanbul", "go-cover").contains(run.measure().format());
        return has.test(RUNNER)
                || (coverage && has.test(MOSTLY_TESTED))
                || run.functions().stream()
                        .anyMatch(function -> isTestFile(function.symbol().file()));
    }

    boolean areAny() {
        return !files.isEmpty();
    }

    /** Whether one of some rises is in a function of the product that the commit changed, and that now does more for each call. */
    boolean isOnChangedLines(Stream<Change> rises) {
        return rises.flatMap(rise -> Stream.concat(Stream.of(rise), rise.callees().stream()))
                .map(rise -> rise.shift().key())
                .anyMatch(key -> {
                    FunctionCounts function = runs.head().counts(key);
                    return function != null
                            && !isTestFile(function.symbol().file())
                            && profiles.isEdited(function).orElse(false)
                            && forEachCall(runs.head(), key) > LEAST_RISE_FOR_EACH_CALL * forEachCall(runs.base(), key);
                });
    }

    private static double forEachCall(CallRelations run, String key) {
        FunctionWeight function = run.function(key);
        FunctionCounts counts = run.counts(key);
        if (function == null || counts == null) {
            return 0;
        }
        long withCallees = run.profile().measure().totalsAreCycles() ? 0 : counts.totalCost();
        return (double) Math.max(function.weight(), withCallees) / (double) Math.max(1, function.calls());
    }

    String note(boolean onChangedLines) {
        return "The rise may come from new or changed tests, since the commit changed "
                + String.join(", ", files.subList(0, Math.min(MOST_NAMED, files.size())))
                + (files.size() > MOST_NAMED ? " and others." : ".")
                + (onChangedLines
                        ? " It fails, as it lies on changed lines of the product."
                        : " It does not lie on changed lines of the product, so it fails nothing.");
    }
}
