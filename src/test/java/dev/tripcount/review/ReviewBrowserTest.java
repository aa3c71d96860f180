package dev.tripcount.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.tripcount.support.Api;
import dev.tripcount.support.Browser;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;

class ReviewBrowserTest {
    @Test
    void aReviewerGoesFromAFailingCheckThroughItsExplanationToAPass() throws IOException {
        Api api = TestServer.shared().api();
        Team team = new Team(api);
        for (String name : List.of("unchanged-1", "unchanged-2", "unchanged-3", "slowed-loop")) {
            try (InputStream file = new GZIPInputStream(
                    new ClassPathResource("samples/tomllib-" + name + ".json.gz").getInputStream())) {
                team.commit("main", new String(file.readAllBytes(), UTF_8));
            }
        }
        try (Browser browser = new Browser(api)) {
            Page page = browser.open("/projects/" + team.project);
            assertThat(browser.drawn("trend").at("/data/0").toString()).isEqualTo("[292662,292662,292662,373500]");
            browser.assertUsable();
            browser.click("See why");
            String check = URI.create(page.url()).getPath();
            assertThat(browser.text())
                    .contains(
                            "1 regression", "parse_basic_str:loop1 runs longer: it averaged 5.77 trips, and now 15.3");
            browser.assertUsable();

            page.locator("a.button").getByText("History").click();
            page.waitForLoadState();
            assertThat(browser.drawn("trend").at("/data/0").toString()).isEqualTo("[53593,53593,53593,134431]");
            browser.assertUsable();
            browser.clickMark("trend", 3);
            assertThat(page.locator("h1").innerText()).isEqualTo("c3 → c4");

            browser.open(check).fill("[name=reason]", "<b>longer</b> strings");
            page.fill("[name=who]", "Ada");
            browser.click("Accept");
            assertThat(browser.text()).contains("PASS", "Accepted by Ada", "<b>longer</b> strings");
            browser.open("/projects/" + team.project + "/sign-offs");
            browser.assertUsable();
            browser.click("Undo");
            assertThat(browser.open(check).locator(".verdict").innerText()).contains("REGRESSED");
        }
    }
}
