package dev.tripcount.format.perf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.support.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The kiln files are one recording of kiln.c, which perf 6.1 printed with different fields. */
class PerfScriptTest {

    private final ReadContext context = Fixtures.context();

    private Profile read(String name) throws IOException {
        return Fixtures.read(Files.readAllBytes(Path.of("src/test/resources/perf", name)), context);
    }

    private static long self(Profile profile, String name) {
        return profile.functions().stream()
                .filter(function -> function.symbol().name().equals(name))
                .mapToLong(FunctionCounts::selfCost)
                .sum();
    }

    /** Its threads are named "", "#2 glazer", "# 7", "dd", "pool 3" and "a: b". The figures are perf report's. */
    @ParameterizedTest
    @CsvSource({
        "header, 3333333, nanoseconds",
        "no-time, 3333333, nanoseconds",
        "no-command, 3333333, nanoseconds",
        "no-event, 3333333, events",
        "period-only, 3333333, events",
        "event-only, 1, samples",
        "thread-only, 1, samples"
    })
    void everySampleIsCountedWhateverItsThreadAndFields(String fields, long period, String unit) throws IOException {
        Profile profile = read("kiln-" + fields + ".txt.gz");

        assertThat(profile.header().totalSamples()).isEqualTo(54);
        assertThat(self(profile, "add")).isEqualTo(30 * period);
        assertThat(profile.header().measure().unit()).isEqualTo(unit);
        assertThat(context.warnings().toString().contains("name no event"))
                .isEqualTo(Set.of("no-event", "period-only", "thread-only").contains(fields));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1 page-faults:u:     7f927edace06 _rtld_global+0xde6 (/lib/ld.so)     7f927ed947dd add+0x3d (/bin/app)",
                "page-faults:u:                0             47dd add (/bin/app)",
                "               0             47dd add (/bin/app)",
                "         1     7f927edace06 [unknown] ([heap]) ffffffff81000000 add (/bin/app)"
            })
    void theAddressOfTheDataIsNoFrame(String fields) {
        assertThat(Fixtures.read("app  5443  4256.643498: " + fields + "\n").functions())
                .extracting(FunctionCounts::key, FunctionCounts::selfCost)
                .containsExactly(tuple("add@/bin/app!", 1L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"org.acme\t6090/6114 [000] 826.000077: 2500", "org.acme\t6114 [000] 826.000077:\t\t2500"})
    void simpleperfPartsItsFieldsWithTabs(String header) {
        Profile profile = Fixtures.read(header + " cpu-clock:\n        7b10a280\tdecode (/lib/core.so)\n\n");

        assertThat(profile.header().measure().unit()).isEqualTo("nanoseconds");
        assertThat(self(profile, "decode")).isEqualTo(2500);
    }

    @Test
    void anInlinedFrameIsInTheBinaryOfTheFunctionAtItsAddress() {
        Profile profile = Fixtures.read("""
                app 1 1.0: 5 cpu-clock:
                \t9806b to_size+0x1b (inlined)
                \t9806b __GI___libc_malloc+0x1b (inlined)
                \t1175 stir+0x1c (inlined)
                \t1175 rack+0x1c (/bin/app)

                app 1 1.1: 5 cpu-clock:
                \t9806b __GI___libc_malloc+0x1b (inlined)
                \t7000 strdup+0x1c (/lib/libc.so.6)

                """);

        assertThat(profile.functions())
                .extracting(FunctionCounts::key)
                .containsExactlyInAnyOrder(
                        "to_size", "__GI___libc_malloc", "stir@/bin/app!", "rack@/bin/app!", "strdup@/lib/libc.so.6!");
    }

    @Test
    void stacksWithNothingBeforeThemAreRefusedWithTheFieldsToAdd() {
        assertThatThrownBy(() -> Fixtures.read("\n\t            118b add (/bin/app)\n\n"))
                .hasMessageContaining("comm, tid and time");
    }
}
