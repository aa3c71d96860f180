package dev.tripcount.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tripcount.format.llvmtext.LlvmTextWriter;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Block;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.analysis.Inconsistencies;
import dev.tripcount.profile.llvm.CounterProfiles;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ways in which each format can give a wrong number silently. In these files, ~ stands for a line break. */
class FormatTrapsTest {
    private final ReadContext context = Fixtures.context();

    private Profile read(String file) {
        return Fixtures.read(
                Fixtures.json(file).replace("~", "\n").replace("^", "'").getBytes(UTF_8), context);
    }

    private static List<String> functions(Profile profile) {
        return profile.functions().stream()
                .map(it -> it.key() + " " + it.calls() + " " + it.selfCost() + " " + it.totalCost())
                .toList();
    }

    private static List<String> branches(Profile profile) {
        return profile.branches().stream()
                .map(it -> it.location() + " " + it.taken() + "/" + it.notTaken())
                .toList();
    }

    @Test
    void llvmCountersAreCallsOnlyWhereTheFlagsSaySoAndNeverAddAcrossHashes() {
        assertThat(functions(read("a.c:f~1~2~3~300~"))).containsExactly("f@a.c 3 303 -1");
        assertThat(functions(read(":IR~a.c;f~0x1~1~300~"))).containsExactly("f@a.c -1 300 -1");
        Profile merged = Merge.of(List.of(read(":ir~f~1~1~5~"), read(":ir~f~2~1~7~"), read(":ir~f~1~1~5~")));
        assertThat(functions(merged)).containsExactly("f#1 -1 10 -1", "f#2 -1 7 -1");
        assertThat(Inconsistencies.of(merged)).singleElement().asString().contains("different hash");
        assertThatThrownBy(() -> Merge.of(read(":ir~f~1~1~5~"), read(":ir~f~1~2~5~5~")))
                .hasMessageContaining("same hash");
        assertThatThrownBy(() -> Merge.of(read(":ir~f~1~1~5~"), read("f~1~1~5~")))
                .hasMessageContaining("do not add up");
    }

    @ParameterizedTest
    @CsvSource({
        "a.c;f, f@a.c",
        "dir/a.cpp:ns::f, ns::f@dir/a.cpp",
        "C:\\src\\a.c:f, f@C:\\src\\a.c",
        "<stdin>:f, f@<stdin>",
        "a.b::f, a.b::f",
        "-[A b.c:d:], -[A b.c:d:]",
        "a.m:-[A b:], -[A b:]@a.m",
        "a.c:, a.c:",
        ";f, ;f"
    })
    void anLlvmNameGivesUpOnlyItsFile(String name, String key) {
        assertThat(CounterProfiles.symbol(name).key()).isEqualTo(key);
    }

    @Test
    void llvmBlocksAreCountedBeforeTheyAreMade() {
        Profile profile = read("a.c:f~1~2~3~4~a.c;f~1~1~10~g~1~1~5~");

        assertThat(profile.size(Section.BLOCKS)).isEqualTo(3);
        assertThat(profile.blocks())
                .extracting(Block::location, Block::executions)
                .containsExactly(tuple("f@a.c:counter0", 13L), tuple("f@a.c:counter1", 4L), tuple("g:counter0", 5L));
    }

    @Test
    void llvmTargetsSplitAtTheLastColonAndAWrappedCounterStopsTheExport() {
        Profile profile = read(
                ":temporal_prof_traces~1~1~1~f,g~f~1~2~18446744073709551615~4~$1~0x3~2~0~1~2~a.c:g:3~** External Symbol **:1~2~1~1~vt:4~");
        assertThat(profile.indirectCalls())
                .singleElement()
                .matches(site ->
                        site.totalCalls() == 4 && site.mostCommonTarget().equals("a.c:g"));
        assertThat(functions(profile)).containsExactly("f -1 4 -1");
        assertThat(context.warnings()).singleElement().asString().contains("wrapped");
        assertThat(LlvmTextWriter.canWrite(profile)).isFalse();
    }

    @Test
    void twoUsesOfAMacroAreTwoBranchesAtTheirUses() {
        assertThat(branches(read("""
                {'data': [{'files': [], 'functions': [{'name': 'a.c:f', 'count': 9, 'filenames': ['a.c', 'm.h', 'm.h'],
                  'regions': [[3,1,9,2,9,0,0,0], [4,5,4,8,9,0,1,1], [6,5,6,8,9,0,2,1]],
                  'branches': [[1,20,1,25,2,7,1,0,4], [1,20,1,25,8,1,2,0,6], [7,1,7,2,0,0,0,0,4]]}]}]}"""))).containsExactly("f@a.c:4:5/1.20 2/7", "f@a.c:6:5/1.20 8/1");
    }

    @Test
    void gcovDropsCallsPairsArcsAndSumsAHeaderAcrossUnits() {
        String unit = """
                {'gcc_version': '12', 'files': [{'file': '../h.h', 'functions': [{'name': 'f', 'start_line': 1, 'end_line': 9, 'execution_count': 5}],
                  'lines': [{'line_number': 2, 'branches': [{'count': 5}, {'count': 0, 'throw': true}, {'count': 1, 'fallthrough': true}, {'count': 4}]},
                            {'line_number': 3, 'branches': [{'count': 1}, {'count': 3}, {'count': 1}]},
                            {'line_number': 4, 'branches': [{'count': 1, 'source_block_id': 7}, {'count': 1, 'source_block_id': 7},
                                                            {'count': 1, 'source_block_id': 7}, {'count': 2, 'source_block_id': 7}]}]}],
                 'current_working_directory': '/src/%s'}~""";
        Profile profile = read(unit.formatted("a") + unit.formatted("b"));
        assertThat(functions(profile)).containsExactly("f@/src/h.h 10 -1 -1");
        assertThat(branches(profile))
                .containsExactly("f@/src/h.h:2:0 8/2", "f@/src/h.h:3:0.arm2of3 6/4", "f@/src/h.h:4:0.arm4of4 4/6");
    }

    @Test
    void lcovSumsSectionsAndKeepsCommasInNamesAndExpressions() {
        String section = "SF:a.js~FN:1,9,f(a, 2)~FNDA:2,f(a, 2)~FNL:0,3,4~FNA:0,1.0e+1,x.c:ns::g~"
                + "BRDA:5,0,g(1,2),3~BRDA:5,0,!g(1,2),-~BRDA:6,e0,0,1~BRDA:6,e0,1,1~end_of_record~";
        Profile profile = read("\uFEFF# made by hand\r~TN:\r~\r~" + section + section);
        assertThat(functions(profile)).containsExactly("f(a, 2)@a.js 4 -1 -1", "ns::g@a.js 20 -1 -1");
        assertThat(branches(profile)).containsExactly("f(a, 2)@a.js:5:0 6/0");
    }

    @Test
    void callgrindFoldsRecursionAndReadsJumpsAndIndirectCalls() {
        Profile profile = read(
                "creator: callgrind-3~positions: instr line~events: Ir Dr~fn=(1) (below main)~0x10 1 5 99~"
                        + "cfn=(2) fib~calls=2 0x50 9~+4 * 30~cfn=(3) g~calls=1 0x60 9~* * 1~jcnd=3/10 +8 +1~+4 +1~"
                        + "fn=(2)~0x50 9 10~cfn=(4) fib^2~calls=4 * *~* * 20~fn=(4)~* * 20~cfn=(4)~calls=1 * *~* * 5~fn=(3)~* * 1~totals: 36~");
        assertThat(functions(profile)).containsExactly("(below main) -1 5 36", "fib 7 30 30", "g 1 1 1");
        assertThat(branches(profile)).containsExactly("(below main):2:0x18 3/7");
        assertThat(profile.indirectCalls()).singleElement().matches(site -> site.totalCalls() == 3);
        assertThat(context.warnings()).isEmpty();
    }

    @Test
    void withoutDepthsMutualRecursionLeavesTotalsUnknown() {
        Profile profile = read(
                "events: Time~fn=a~1 1~cfn=b~calls=1 0 0~1 3~fn=b~1 2~cfn=a~calls=1 0 0~1 1~fn=top~1 1~cfn=a~calls=1 0 0~1 3~");
        assertThat(functions(profile)).containsExactly("a 2 1 -1", "b 1 2 -1", "top -1 1 4");
        assertThat(profile.measure().accuracy()).isEqualTo(Accuracy.MEASURED);
    }

    @Test
    void collapsedFramesKeepTheirSpacesLoseTheirModesAndCountOncePerStack() {
        assertThat(functions(read("main;f_[j];f_[i] 2.4~main;f;f 0.4~main;<[T; 3] as X>::y z 1~main -4~")))
                .containsExactly("<[T; 3] as X>::y z -1 1 1", "f -1 3 3", "main -1 0 4");
        assertThat(context.warnings()).hasSize(2);
    }

    @Test
    void aCpuProfileCountsSamplesInEitherLayout() {
        assertThat(functions(read("""
                {'nodes': [{'id': 1, 'callFrame': {'functionName': '(root)'}},
                           {'id': 2, 'parent': 1, 'hitCount': 9, 'callFrame': {'functionName': '', 'url': 'a.js', 'lineNumber': 0, 'columnNumber': 4}},
                           {'id': 3, 'parent': 2, 'callFrame': {'functionName': '', 'url': 'a.js', 'lineNumber': 6, 'columnNumber': 0}}],
                 'samples': [2, 3, 3]}"""))).containsExactly("(anonymous)@a.js#1.5 -1 1 3", "(anonymous)@a.js#7.1 -1 2 2");
        assertThat(
                        functions(
                                read(
                                        "{'head': {'functionName': '(root)', 'children': [{'functionName': 'a', 'hitCount': 1, 'children':"
                                                + " [{'functionName': 'b', 'hitCount': 2, 'children': []}]}, {'functionName': 'b', 'hitCount': 4}]}}")))
                .containsExactly("a -1 1 3", "b -1 6 6");
    }

    @Test
    void onePassOverCallgrindGivesEachEventThatAllPartsHaveWithItsOwnWarnings() {
        String file = """
                events: Time Memory Once
                fl=a.php
                fn=f
                1 5 -40 1
                2 7 100 1
                events: Memory Time
                fn=g
                3 20 1
                """;
        Reading reading = Fixtures.reading(file.getBytes(UTF_8), context);
        assertThat(reading.metrics()).extracting(Metric::name).containsExactly("Time", "Memory");
        assertThat(reading.chosen().functions())
                .extracting(FunctionCounts::selfCost)
                .containsExactly(12L, 1L);
        assertThat(reading.other().apply(reading.metrics().get(1)).functions())
                .extracting(FunctionCounts::selfCost)
                .containsExactly(100L, 20L);
        assertThat(context.warnings()).isEmpty();
        assertThat(context.warnings("Memory")).singleElement().asString().contains("-40 at line 4");
    }

    @Test
    void aMetricPicksASampleTypeAndTheOthersAreListed() {
        byte[] heap = Fixtures.bytes("pprof/json-heap.pb.gz");
        ReadContext objects = new ReadContext(Limits.defaults(), "alloc_objects");
        Reading reading = Fixtures.reading(heap, objects);
        assertThat(reading.chosen().measure().unit()).isEqualTo("count");
        assertThat(reading.metrics()).extracting(Metric::name).contains("alloc_space", "inuse_space");
        assertThatThrownBy(() -> Fixtures.read(heap, new ReadContext(Limits.defaults(), "cpu")))
                .hasMessageContaining("alloc_objects");
    }

    @Test
    void aFurtherMetricIsDemangledAfterTheFilesFolderIsGone() throws IOException {
        Programs.need("c++filt", "llvm-cxxfilt");
        String metric = "'cost_metric': '%s', 'cost_unit': 'steps', 'functions': {'%s': {'self_cost': 1}}";
        Path file = Files.writeString(
                Fixtures.folder().resolve("run"),
                Fixtures.json("{" + metric.formatted("a", "f") + ", 'other_metrics': [{"
                        + metric.formatted("b", "_Z1gv") + "}]}"));
        Reading reading = Formats.read(file, Fixtures.context());
        Files.delete(file);
        Files.delete(file.getParent());

        assertThat(reading.other().apply(reading.otherMetrics().get(0)).functions())
                .extracting(FunctionCounts::name)
                .containsExactly("g()");
    }

    @Test
    void aNativeFilesFunctionWithoutRowsHasNoLines() {
        assertThat(Fixtures.profile("{'functions': {'f': {}}, 'lines': [['f', 'a.c'], ['f', 'b.c', [0, 1, 1, 1]]]}")
                        .lines())
                .isEmpty();
    }

    @Test
    void mangledNamesAreReadableAndTheirKeysDoNotDependOnThat() {
        Programs.need("c++filt", "llvm-cxxfilt");
        assertThat(read("_ZNK3geo6Circle4areaEv~1~1~5~").functions())
                .extracting(FunctionCounts::key, FunctionCounts::name)
                .containsExactly(tuple("_ZNK3geo6Circle4areaEv", "geo::Circle::area() const"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <html><body>hello</body></html>~                | not in a recognised profile format
            SF:a.c~FN:1,f~FNDA:many,f~end_of_record~        | LCOV tracefile, but broken at line 3
            events: Ir~fn=f~1 2~1 x~                        | Callgrind profile, but broken at line 4
            events: Ir~fn=(9)~                              | "(9)" is used before it is defined
            a;b 1~a;c 2~a;d~a 4~                            | broken at line 3
            a;b 1 2~a 3 4~                                  | diff of two profiles
            f~1~3~10~                                       | truncated
            main:500:1~ 5.1: 100 foo:60~                    | sample profile
            {'data': [{'files': [], 'totals': {}}]}         | -summary-only
            {'version': '0.2.0', 'types': [{'id': 1}]}      | version 0.2.0
            {'nodes': [{'id': 1, 'parent': 1, 'callFrame': {'functionName': 'f'}}], 'samples': [1]} | its own ancestor
            adcg*22B                                        | gcov -b --json-format
            PERFILE2                                        | perf script
            """)
    void aRefusalSaysWhatIsWrongAndWhere(String file, String message) {
        assertThatThrownBy(() -> read(file))
                .isInstanceOf(ProfileException.class)
                .hasMessageContaining(message);
    }
}
