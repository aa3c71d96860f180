package dev.tripcount.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Measure;
import dev.tripcount.rule.Levels.Change;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LevelsTest {
    private final Random random = new Random(1);

    private static List<Double> history(int length, IntToDoubleFunction value) {
        return IntStream.range(0, length).mapToDouble(value).boxed().toList();
    }

    private static List<Change> counts(double... values) {
        return counts(Arrays.stream(values).boxed().toList());
    }

    private static List<Change> counts(List<Double> history) {
        return Levels.ofCounts(array(history)).changes(0.02);
    }

    private static List<Change> estimates(List<Double> history, double rise, double sample) {
        return Levels.ofEstimates(array(history), sample).changes(rise);
    }

    private static List<Change> times(List<Double> history) {
        RunTotals run = new RunTotals(100, 1, 330, 1);
        Measure cpu = new Measure("pprof", "cpu", "nanoseconds", Accuracy.SAMPLED, 1);
        return Noise.of(cpu, List.of(run), run).levelsOfTotals(array(history)).changes(0.1);
    }

    private static double[] array(List<Double> history) {
        return history.stream().mapToDouble(value -> value).toArray();
    }

    private static Level level(double... history) {
        return Levels.ofCounts(history).newest();
    }

    @Test
    void aLevelFollowsAStepButNotACountThatKeepsJumping() {
        assertThat(level(100, 100, 100, 150)).isEqualTo(new Level(150, 0, 1, 3));
        assertThat(level(100, 102, 98, 100, 201, 199).value()).isBetween(199.0, 201.0);
        assertThat(level(100, 100, 110, 100, 100, 100, 110, 100, 100, 100).spread())
                .isGreaterThan(4);
    }

    @Test
    void realCommitsThatGoUpAndDownAreNoNoise() {
        assertThat(level(100, 100, 105, 102, 102, 102, 110, 102, 102, 98, 99, 99)
                        .spread())
                .isZero();
        assertThat(level(100, 100, 100, 105, 100, 105).spread())
                .as("reverted, and landed again")
                .isZero();
    }

    @Test
    void aDriftIsNotTakenForNoise() {
        Level level = Levels.ofCounts(array(history(20, i -> 1_000 + 15 * i + 3 * random.nextGaussian())))
                .newest();
        assertThat(level.value()).isCloseTo(1_285, withinPercentage(1));
        assertThat(level.spread()).isLessThan(8);
    }

    @Test
    void aSlopeHasItsFootAtTheLowestLevelSinceTheLastStep() {
        Levels levels = Levels.ofCounts(new double[] {80, 80, 101, 100.5, 100, 100, 100.6, 101.2, 101.2, 102});
        assertThat(levels.footOfSlope(1)).hasValue(6);
        assertThat(levels.footOfSlope(0.7)).isEmpty();
    }

    @Test
    void studentsQuantilesAreThoseOfTheTables() {
        assertThat(Noise.student(0.001, 5)).isCloseTo(5.893, withinPercentage(2));
        assertThat(Noise.student(0.0005, 10)).isCloseTo(4.587, withinPercentage(2));
        assertThat(Noise.student(0.005, 20)).isCloseTo(2.845, withinPercentage(2));
    }

    /** The share of 250 samples that a function draws. */
    private double draw(double share) {
        return random.doubles(250).filter(it -> it < share).count() / 250.0;
    }

    @Test
    void aStepUpAndAStepBackAreTwoChanges() {
        assertThat(counts(history(24, i -> i / 8 == 1 ? 150 : 100)))
                .containsExactly(new Change(8, 8, 100, 150), new Change(16, 16, 150, 100));
    }

    @Test
    void aShortPlateauStandsOutOfALongHistory() {
        assertThat(counts(history(1_000, i -> (i >= 400 && i < 404 ? 105 : 100) + 0.5 * random.nextGaussian())))
                .extracting(Change::first)
                .containsExactly(400, 404);
    }

    @Test
    void aChangeBelowTheLeastRiseIsNone() {
        assertThat(counts(100, 100, 100, 101.9, 101.9, 101.9)).isEmpty();
        assertThat(counts(100, 100, 100, 102, 102, 102)).containsExactly(new Change(3, 3, 100, 102));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.003, 0.015, 0.03, -0.015})
    void aSlopeIsOneChangeThatStartsWhereItBegan(double step) {
        assertThat(counts(history(34, i -> 100 * Math.pow(1 + step, Math.min(20, Math.max(0, i - 7))))))
                .containsExactly(new Change(8, 27, 100, 100 * Math.pow(1 + step, 20)));
    }

    @Test
    void aWobblingSlopeIsOneChangeToo() {
        assertThat(counts(history(50, i -> 100 + 1.5 * Math.min(20, Math.max(0, i - 14)) + random.nextGaussian())))
                .singleElement()
                .satisfies(change -> assertThat(change.first()).isBetween(15, 18));
    }

    @Test
    void aJumpOnASlopeIsAChangeOfItsOwn() {
        assertThat(counts(100, 100, 101, 102, 103, 150, 151, 152, 153, 154))
                .containsExactly(new Change(2, 4, 100, 103), new Change(5, 5, 103, 150), new Change(6, 9, 150, 154));
    }

    @Test
    void aRevertedCommitIsNoChangeAndHidesNone() {
        assertThat(counts(100, 100, 300, 100, 100, 100, 105, 105)).containsExactly(new Change(6, 6, 100, 105));
    }

    @Test
    void countsThatFlipBetweenTwoValuesHaveNotChanged() {
        assertThat(counts(history(100, i -> random.nextInt(3) == 0 ? 110 : 100)))
                .isEmpty();
    }

    @Test
    void aFunctionThatAppearsChangesFromZero() {
        assertThat(counts(0, 0, 0, 7, 7)).containsExactly(new Change(3, 3, 0, 7));
    }

    @Test
    void historiesWithNothingToShowHaveNoChange() {
        for (List<Double> history :
                List.<List<Double>>of(List.of(3.0), Collections.nCopies(30, 0.0), Collections.nCopies(1_000, 0.1))) {
            assertThat(Levels.ofCounts(array(history)).changes(0)).isEmpty();
            assertThat(estimates(history, 0, 0)).isEmpty();
        }
    }

    @Test
    void aFewStraySamplesAreNoChange() {
        assertThat(estimates(history(20, i -> i < 16 ? 0 : 0.004), 0.1, 0.004)).isEmpty();
    }

    @Test
    void samplingNoiseSeldomMakesAChange() {
        assertThat(IntStream.range(0, 200)
                        .filter(trial -> !estimates(history(100, i -> draw(0.2)), 0.1, 0.004)
                                .isEmpty()))
                .hasSizeLessThanOrEqualTo(2);
    }

    @Test
    void aMachineThatIsBusyForAWhileIsNoChangeInTheTotal() {
        List<Double> recorded = DoubleStream.of(
                        100, 94, 114, 126, 113, 95, 116, 124, 109, 100, 74, 83, 76, 74, 95, 94, 89, 95, 81, 78, 78, 71,
                        69, 67, 83, 76, 78, 80)
                .boxed()
                .toList();
        assertThat(times(recorded)).isEmpty();
        assertThat(times(history(28, i -> recorded.get(i) * (i < 20 ? 1 : 3))))
                .extracting(Change::first)
                .containsExactly(20);
    }

    @Test
    void oneNewCountIsAChangeOnlyAfterASteadyHistory() {
        assertThat(counts(100, 100, 110)).isEmpty();
        assertThat(counts(100, 100, 100, 100, 100, 100, 110)).containsExactly(new Change(6, 6, 100, 110));
    }

    @Test
    void oneWildEstimateIsNoChange() {
        assertThat(estimates(List.of(21.0, 2.0, 2.0, 1.0, 1.0, 0.0, 1.0, 1.0, 0.0, 0.0), 0.1, 1))
                .isEmpty();
    }

    @Test
    void theRunsBeforeAFunctionExistedDoNotMakeItLookSteady() {
        double[] history = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.19, 0.20, 0.21};
        Level level = Levels.ofEstimates(history, 0.002).newest();
        assertThat(level.spread()).isBetween(0.0099, 0.0101);
        assertThat(level.freedom()).isEqualTo(2);
    }

    @Test
    void aStepInSamplesIsFound() {
        assertThat(estimates(history(40, i -> draw(i < 28 ? 0.2 : 0.3)), 0.1, 0.004))
                .extracting(Change::first)
                .containsExactly(28);
    }
}
