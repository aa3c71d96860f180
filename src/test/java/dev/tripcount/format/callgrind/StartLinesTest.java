package dev.tripcount.format.callgrind;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StartLinesTest {

    @Test
    void aFunctionStartsAtItsOwnLineAndNotAtThatOfCodeInlinedIntoIt() {
        StartLines starts =
                new StartLines(List.of(new int[] {282, 59, 284}, new int[] {59, 349, 60, 365}, new int[] {59, 60}));

        assertThat(IntStream.range(0, 3).map(starts::of)).containsExactly(282, 349, 59);
    }

    @Test
    void aLambdaOrAPartThatWasSplitOffDoesNotMoveTheStart() {
        assertThat(new StartLines(List.of(new int[] {10, 11, 30}, new int[] {15, 16})).of(0))
                .isEqualTo(10);
    }
}
