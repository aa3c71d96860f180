package dev.tripcount.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tripcount.profile.Branch;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.support.Fixtures;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which function or target a count belongs to. In these files, ~ stands for a line break. */
class IdentityTest {
    private final ReadContext context = Fixtures.context();

    private Profile read(String file) {
        return Fixtures.read(Fixtures.json(file).replace("~", "\n").getBytes(UTF_8), context);
    }

    private Profile lcov(String... sections) {
        return read("SF:a~" + String.join("~end_of_record~SF:a~", sections) + "~end_of_record~");
    }

    private Profile gcov(String functions, String lines) {
        return read("{'gcc_version': '12', 'files': [{'file': 'a', 'functions': [%s], 'lines': [%s]}]}"
                .formatted(functions, lines));
    }

    private static String gcovFunction(String name, int start, int end, int calls) {
        return "{'name': '%s', 'start_line': %d, 'end_line': %d, 'execution_count': %d}"
                .formatted(name, start, end, calls);
    }

    private static String arms(int line) {
        return "~BRDA:" + line + ",0,0,9~BRDA:" + line + ",0,1,1";
    }

    private static List<String> calls(Profile profile) {
        return profile.functions().stream()
                .map(it -> it.key() + ":" + it.symbol().line() + " " + it.calls())
                .toList();
    }

    private static List<String> branches(Profile profile) {
        return profile.branches().stream().map(Branch::location).toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"FN:-1,f~FNDA:3,f", "FN:-1,-1,f~FNDA:3,f", "FN:4294967295,f~FNDA:3,f", "FNL:0,-1,-1~FNA:0,3,f"})
    void aFunctionWithNoLineKeepsItsCallsAndTakesNoBranch(String records) {
        Profile profile = lcov(records + arms(2) + arms(-1));

        assertThat(calls(profile)).containsExactly("f@a:0 3");
        assertThat(branches(profile)).containsExactly("a:0:0", "a:2:0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"FN:5,6,inner~FN:5,19,outer", "FN:5,19,outer~FN:5,6,inner"})
    void ofFunctionsThatStartOnOneLineTheInnermostGetsABranch(String records) {
        assertThat(branches(lcov(records + arms(6) + arms(8) + arms(20))))
                .containsExactly("a:20:0", "inner@a:6:0", "outer@a:8:0");
    }

    @Test
    void gcovPlacesBranchesTheSameWay() {
        String line = "{'line_number': %d, 'branches': [{'count': 9}, {'count': 1}]}";
        Profile profile = gcov(
                String.join(
                        ",",
                        gcovFunction("made", -1, -1, 1),
                        gcovFunction("inner", 5, 5, 1),
                        gcovFunction("outer", 5, 19, 1)),
                line.formatted(2) + "," + line.formatted(8));

        assertThat(branches(profile)).containsExactly("a:2:0", "outer@a:8:0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "FN:3,f~FN:12,f~FNDA:5,f~FNDA:4,f",
                "FN:12,f~FNDA:4,f~FN:3,f~FNDA:5,f",
                "FNDA:5,f~FNDA:4,f~FN:3,9,f~FN:12,20,f",
                "FNL:0,3,9~FNL:1,12,20~FNA:1,4,f~FNA:0,5,f"
            })
    void functionsOfOneNameInOneFileStayApartInEverySection(String records) {
        Profile profile = lcov(records + arms(13), records);

        assertThat(calls(profile)).containsExactly("f@a#1:3 10", "f@a#2:12 8");
        assertThat(branches(profile)).containsExactly("f@a#2:13:0");
        assertThat(context.warnings()).isEmpty();
    }

    @Test
    void theyAreOneWithAWarningWhereACountIsMissing() {
        Profile profile = lcov("FN:3,f~FN:8,g~FN:12,f~FNDA:5,f" + arms(13));

        assertThat(calls(profile)).containsExactly("f@a:3 5", "g@a:8 0");
        assertThat(branches(profile)).containsExactly("f@a:13:0");
        assertThat(context.warnings()).singleElement().asString().contains("counted as one");
    }

    @Test
    void aFunctionThatMovedBetweenSectionsIsStillOne() {
        assertThat(calls(lcov("FN:3,f~FNDA:5,f", "FN:4,f~FNDA:4,f", "FNDA:1,f")))
                .containsExactly("f@a:3 10");
    }

    @Test
    void gcovAndLlvmCovKeepNamesakesApartToo() {
        Profile gcov = gcov(
                gcovFunction("f", 3, 9, 5) + "," + gcovFunction("f", 12, 20, 4),
                "{'line_number': 4, 'function_name': 'f', 'branches': [{'count': 9}, {'count': 1}]}");
        Profile llvmCov = read("""
                {'data': [{'files': [], 'functions': [
                  {'name': 'x.c:f', 'count': 3, 'filenames': ['a'], 'regions': [[3,1,9,2,3,0,0,0]], 'branches': [[4,1,4,5,2,1,0,0,4]]},
                  {'name': 'y.c:f', 'count': 2, 'filenames': ['a'], 'regions': [[3,1,9,2,2,0,0,0]]},
                  {'name': 'z.c:f', 'count': 4, 'filenames': ['a'], 'regions': [[12,1,20,2,4,0,0,0]]}]}]}""");

        assertThat(calls(gcov)).containsExactly("f@a#1:3 5", "f@a#2:12 4").isEqualTo(calls(llvmCov));
        assertThat(branches(gcov)).containsExactly("f@a#1:4:0");
        assertThat(branches(llvmCov)).containsExactly("f@a#1:4:1");
    }

    @Test
    void unnamedTargetsStayApartEvenInAMerge() {
        String site = ":ir~f~7~1~1000~1~0~1~3~** External Symbol **:%d~g:400~** External Symbol **:%d~";
        IndirectCall merged = Merge.of(read(site.formatted(250, 350)), read(site.formatted(350, 250)))
                .indirectCalls()
                .get(0);

        assertThat(merged.mostCommonTarget()).isEqualTo("g");
        assertThat(merged.targets().largestFirst())
                .extracting(Tally.Item::count)
                .containsExactly(800L, 700L, 500L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SF:a~FN:1,f~TN:~SF:b~FN:1,g~end_of_record~",
                "SF:a~FN:1,f~end_of_record~TN:te",
                "f~1~1~5~# Num Value Kinds:~",
                "f~1~1~5~# Num Val"
            })
    void aRecordThatLostItsEndIsTruncated(String file) {
        assertThatThrownBy(() -> read(file)).hasMessageContaining("truncated");
    }
}
