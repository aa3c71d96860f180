package dev.tripcount.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Bias;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Histogram;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Measure;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Sources;
import dev.tripcount.support.TestServer;
import dev.tripcount.web.Html;
import dev.tripcount.web.Show;
import dev.tripcount.web.TripScale;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Branches, loops, names and units as a reader of the source would put them. */
class SitesInWordsTest {

    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            if (i % 9 == 0) {           @ true 11%
            } else if (!done && a[i] > 0) @ true 11%
            for (Shape s : shapes) {    @ true 11%
            if (a || b) {               @ jumps 89%
            if (!(a && b)) {            @ jumps 89%
            if (first(a)                @ jumps 89%
            } while (more);             @ jumps 89%
            """)
    void aJavaBranchIsTrueOrFalseOnlyWhereItsLineSettlesThat(String line, String words) {
        Measure agents = new Measure(Measure.NATIVE, "work", "bytecodes", Accuracy.EXACT, 1);

        assertThat(Bias.of(agents, new Branch("f:b3:if", 89, 11), "A.java", line)
                        .inWords())
                .isEqualTo(words);
    }

    @ParameterizedTest
    @CsvSource({
        "callgrind/callgrind.out.lua-jumps.gz, jumps",
        "lcov/enough.info, first arm",
        "llvm-cov/shapes.json, true"
    })
    void eachFormatSaysWhatItsCountsMean(String sample, String word) {
        String run = api.upload(project, Fixtures.bytes(sample));

        assertThat(api.page("/runs/" + run + "/branches").text()).containsPattern("<p>" + word + " [\\d.]+% ");
    }

    @Test
    void aSmallHistogramKeepsItsEmptyRanges() {
        Loop loop = new Loop(
                "f:0",
                3,
                1_005,
                2,
                1_000,
                new Histogram(List.of(
                        new Histogram.Bucket(2, 2, 1),
                        new Histogram.Bucket(3, 3, 1),
                        new Histogram.Bucket(513, 1_024, 1))),
                0);

        String picture = TripScale.of(List.of(loop)).draw(loop, new Html()).toString();

        assertThat(Pattern.compile(" x=\"(\\d+)").matcher(picture).results().map(found -> found.group(1)))
                .containsExactly("6", "7", "32", "33", "34", "35");
    }

    @Test
    void anotherMetricOrOneTestShowsTheLoopsOfTheWholeRun() {
        String shapes = api.upload(project, Fixtures.json("""
                {'functions': {}, 'loops': {'f:0': {'entry_count': 1, 'total_iterations': 2, 'histogram': [[2, 2, 1]]}},
                 'work': {'names': ['f'], 'tests': {'t': {'lines': [[0, 1, 1, 9, 16, 1]]}}}}"""));
        String spelling = api.upload(project, Sources.sample("spelling.json.gz"));

        assertThat(List.of(
                        api.page("/runs/" + shapes + "/loops", "metric", "allocated_bytes")
                                .text(),
                        api.page("/runs/" + spelling + "/loops", "test", "test_spelling.py::test_known_words_stay")
                                .text()))
                .allSatisfy(page -> assertThat(page)
                        .contains("loops of the whole run", "data-unfolds")
                        .doesNotContain("No loops"));
    }

    @Test
    void aComparisonShowsANewBranchWithItsCount() {
        String functions =
                "{'functions': {'f': {'call_count': 1}}, 'branches': {'f:1': {'true_count': 1, 'false_count': 1}%s}}";
        String base = api.upload(project, Fixtures.json(functions.formatted("")));
        String head = api.upload(
                project, Fixtures.json(functions.formatted(", 'f:9': {'true_count': 1100, 'false_count': 8900}")));

        assertThat(api.page("/compare", "base", base, "head", head).text())
                .contains("Ran only in the head: 10,000 times, true 11%");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            java.util.HashMap.getNode(java.lang.Object)                 @ HashMap.getNode(Object)
            github.com/Masterminds/semver/v3.(*Version).Compare         @ semver/v3.(*Version).Compare
            example.com/shop/tally.Count                                @ tally.Count
            encoding/json.Marshal                                       @ encoding/json.Marshal
            tomllib._parser.loads                                       @ tomllib._parser.loads
            std::vector<std::pair<int, int>, std::allocator<std::pair<int, int> > >::size() const @ std::vector<std::pair<…>, std::allocator<…> >::size() const
            """)
    void aNameHasOneShortForm(String name, String brief) {
        assertThat(Show.name(name)).isEqualTo(brief);
    }

    @Test
    void metricsAndUnitsAreInWords() {
        String heap = api.upload(project, Fixtures.bytes("pprof/json-heap.pb.gz"), "metric", "alloc_objects");
        String callgrind = api.upload(project, Sources.sample("highlight-after.callgrind.gz"));

        assertThat(api.page("/runs/" + heap).text()).containsPattern("Out of [\\d,]+ allocated objects");
        assertThat(api.page("/runs/" + callgrind, "metric", "Bcm").text())
                .containsPattern("Out of [\\d,]+ mispredicted branches");
    }

    @Test
    void anEmptyArchiveIsNoSources() {
        assertThat(Sources.send(api, project, "c1", Sources.zip()).problem(422)).contains("holds no text file");
    }
}
