package dev.tripcount.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.TestServer;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SettingsPageTest {

    private final Api api = TestServer.shared().api();
    private final String route = "/projects/" + Api.fresh();

    @BeforeEach
    void createProject() {
        api.json("PUT", route, Map.of()).expect(201);
    }

    private Api.Answer type(String path, String text) {
        return api.form(route + "/settings", path, text, "shown." + path, "as it was");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "regression.exact.rise | 5% | 0.05 | 5%",
                "regression.exact.rise | 5 | 0.05 | 5%",
                "regression.sampled.share | 0.07 % | 0.0007 | 0.07%",
                "thresholds.hot_calls | 12,000 | 12000 | 12000",
                "thresholds.unroll_average | 2.50 | 2.5 | 2.5"
            })
    void numbersAreTakenAsPeopleTypeThem(String path, String typed, double stored, String shown) {
        type(path, typed).expect(302);

        assertThat(api.get(route).at("/" + path.replace('.', '/')).asDouble()).isEqualTo(stored);
        assertThat(api.page(route + "/settings").text())
                .containsPattern("name=\"" + path + "\"\\s+value=\"" + shown + "\"");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "regression.exact.rise | 2,5% | Minimum rise | under Rises in exact counts must be a percentage, such as 5%",
                "regression.sampled.share | 250% | Minimum share of the program | under Rises in samples and times must be from 0% to 100%, not 250%.",
                "regression.exact.count | 5% | Minimum count | must be a whole number, such as 100",
                "regression.history_runs | 1e12 | Baseline runs | under Checks is too large.",
                "retention_days | 0 | Days to keep runs | under Project must be from 1 to 36,500, not 0."
            })
    void aRefusalNamesTheLabelAndKeepsWhatWasTyped(String path, String typed, String label, String cause) {
        JsonNode before = api.get(route);

        String page = api.submit(route + "/settings", route + "/settings", path, typed, "shown." + path, "earlier")
                .text();

        assertThat(page.lines().filter(line -> line.contains("role=\"alert\"")))
                .singleElement()
                .satisfies(field -> assertThat(field).contains("name=\"" + path + "\"", "value=\"" + typed + "\""))
                .satisfies(field -> assertThat(field.substring(field.indexOf("role=")))
                        .contains(label, cause)
                        .doesNotContain(path));
        assertThat(page).contains("value=\"earlier\"");
        assertThat(api.get(route)).isEqualTo(before);
    }
}
