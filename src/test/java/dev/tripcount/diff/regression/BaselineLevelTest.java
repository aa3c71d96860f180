package dev.tripcount.diff.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BaselineLevelTest {
    @Test
    void aLevelFollowsAStepButNotACountThatKeepsJumping() {
        assertThat(BaselineLevel.of(new double[] {100, 100, 100, 150}, 0)).isEqualTo(new BaselineLevel(150, 0, 1, 2));
        assertThat(BaselineLevel.of(new double[] {100, 102, 98, 100, 201, 199}, 0)
                        .value())
                .isEqualTo(200);
        assertThat(BaselineLevel.of(new double[] {100, 100, 110, 100, 100, 100, 110, 100, 100, 100}, 0)
                        .spread())
                .isGreaterThan(4);
    }

    @Test
    void aDriftIsNotTakenForNoise() {
        Random random = new Random(1);
        BaselineLevel level = BaselineLevel.of(
                IntStream.range(0, 20)
                        .mapToDouble(i -> 1_000 + 15 * i + 3 * random.nextGaussian())
                        .toArray(),
                0);
        assertThat(level.value()).isCloseTo(1_285, withinPercentage(1));
        assertThat(level.spread()).isLessThan(8);
    }

    @Test
    void studentsQuantilesAreThoseOfTheTables() {
        assertThat(ShareNoise.student(0.001, 5)).isCloseTo(5.893, withinPercentage(2));
        assertThat(ShareNoise.student(0.0005, 10)).isCloseTo(4.587, withinPercentage(2));
        assertThat(ShareNoise.student(0.005, 20)).isCloseTo(2.845, withinPercentage(2));
    }
}
