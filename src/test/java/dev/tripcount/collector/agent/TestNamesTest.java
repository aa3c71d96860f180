package dev.tripcount.collector.agent;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TestNamesTest {
    @Test
    void parameterTypesReadAsInSource() {
        assertThat(
                        TestNames.ofId(
                                "[engine:junit-jupiter]/[class:app.WordsTest]/[test-template:splits(%5BLjava.lang.String;, %5B%5BI, java.util.List)]/[test-template-invocation:#2]"))
                .isEqualTo("app.WordsTest.splits(String[], int[][], List)");
    }
}
