package dev.tripcount.diff.regression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.profile.Accuracy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulationTest {
    @ParameterizedTest
    @CsvSource({"EXACT, 0.1", "SAMPLED, 0.6"})
    void atMostOneUnchangedRunInAHundredFailsAndASlowdownIsFound(Accuracy accuracy, double rise) {
        Simulation.Rates rates = new Simulation(accuracy).rates(20, rise, 200);
        assertThat(rates.falseAlarms()).isLessThanOrEqualTo(0.01);
        assertThat(rates.detected()).isGreaterThan(0.9);
    }

    @Test
    void aLevelFollowsAStepButNotACountThatKeepsJumping() {
        assertThat(Level.of(new double[] {100, 100, 100, 150}, 0)).isEqualTo(new Level(150, 0));
        assertThat(Level.of(new double[] {100, 102, 98, 100, 201, 199}, 0).value())
                .isEqualTo(200);
        assertThat(Level.of(new double[] {100, 100, 110, 100, 100, 100, 110, 100, 100, 100}, 0)
                        .spread())
                .isGreaterThan(4);
    }
}
