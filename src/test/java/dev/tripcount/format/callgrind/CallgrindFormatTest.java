package dev.tripcount.format.callgrind;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.Profile;
import dev.tripcount.support.Fixtures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In these files, ~ stands for a line break. */
class CallgrindFormatTest {
    private static final String XDEBUG = "version: 1~creator: xdebug 3.2.0~events: Time~fl=i.php~fn=step~3 20~~";
    private static final String APPENDED = "==== NEW PROFILING FILE ====~events: Time~fn=step~3 20~~";
    private static final String VALGRIND = "creator: callgrind-3.19.0~events: Ir~";
    private static final String EVEN_AND_ODD =
            "fn=even~1 20~cfn=odd~calls=2 2~1 30~fn=odd~2 20~cfn=even~calls=1 1~2 20~fn=main~3 1~cfn=even~calls=1 1~3 40~";
    private static final String FIB = "fn=fib~1 2~cfn=fib'2~calls=1 1~1 3~fn=fib'2~1 3~";

    private final ReadContext context = Fixtures.context();

    private Profile read(String file) {
        return Fixtures.read(file.replace("~", "\n").getBytes(UTF_8), context);
    }

    @ParameterizedTest
    @ValueSource(strings = {XDEBUG, APPENDED, XDEBUG + XDEBUG + "summary: 20~", APPENDED + "summary: 20~" + APPENDED})
    void anXdebugRunWithoutItsSummaryGetsAWarning(String file) {
        read(file);

        assertThat(context.warnings()).singleElement().asString().contains("summary:", "truncated");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                XDEBUG + "summary: 20~~",
                XDEBUG + "fn={main}~~summary: 21~~1 1~",
                APPENDED + "summary: 20~" + APPENDED + "summary: 20~",
                "events: Time~fn=step~3 20~"
            })
    void aWholeFileGetsNone(String file) {
        assertThat(read(file).functions()).anyMatch(function -> function.name().equals("step"));
        assertThat(context.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "events: Time~",
                "events: Time~fn=f~1 2~fn=lo",
                "events: Time~fn=f~1 2~cfn=g~",
                XDEBUG + "fn={main}~~summary: 21~",
                VALGRIND + "fn=f~1 25~totals: 2",
                VALGRIND + "fn=f~1 25~totals: 25~part: 2~"
            })
    void aFileThatStopsInsideARecordIsTruncated(String file) {
        assertThatThrownBy(() -> read(file)).hasMessageContaining("truncated");
    }

    @Test
    void cachegrindEndsWithASummaryToo() {
        String file = "desc: I1 cache: 32768 B~cmd: ./app~events: Ir~fn=f~1 2~";
        read(file + "summary: 2~");
        assertThat(context.warnings()).isEmpty();

        read(file);
        assertThat(context.warnings()).singleElement().asString().contains("summary:");
    }

    @Test
    void aCutBetweenTwoNumbersGetsAWarning() {
        read("events: Time Memory~fn=f~1 2 ");

        assertThat(context.warnings()).singleElement().asString().contains("may be truncated");
    }

    @Test
    void withoutDepthsACyclesTotalsAreUnknownEvenWhereTheyFitTheProgram() {
        Profile profile = read(VALGRIND + EVEN_AND_ODD + "fn=other~1 1000~totals: 1041~");

        assertThat(profile.function("even").totalCost()).isEqualTo(UNKNOWN);
        assertThat(profile.function("odd").totalCost()).isEqualTo(UNKNOWN);
        assertThat(profile.function("main").totalCost()).isEqualTo(41);
    }

    @Test
    void depthsMayBeApartForOnlySomeFunctions() {
        Profile profile = read(VALGRIND + EVEN_AND_ODD + FIB + "totals: 46~");

        assertThat(profile.function("even").totalCost()).isEqualTo(UNKNOWN);
        assertThat(profile.function("odd").totalCost()).isEqualTo(UNKNOWN);
        assertThat(profile.function("fib").totalCost()).isEqualTo(5);
    }

    @Test
    void withDepthsFunctionsThatCallEachOtherKeepTheirTotals() {
        Profile profile =
                read(VALGRIND + "fn=a~1 20~cfn=b~calls=1 2~1 5~fn=b~2 10~cfn=a~calls=1 1~2 10~" + FIB + "totals: 35~");

        assertThat(profile.function("a").totalCost()).isEqualTo(25);
    }

    @Test
    void noTotalPassesTheProgramsWhoeverWroteTheFile() {
        Profile profile = read("events: ms~fn=leaf~1 1000~fn=rounded~1 0~cfn=leaf~calls=1 1~1 1002~"
                + "fn=wrong~1 0~cfn=leaf~calls=1 1~1 2000~");

        assertThat(profile.function("rounded").totalCost()).isEqualTo(1000);
        assertThat(profile.function("wrong").totalCost()).isEqualTo(UNKNOWN);
    }
}
