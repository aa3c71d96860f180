package dev.tripcount.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import dev.tripcount.support.Api;
import dev.tripcount.support.Browser;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.TestServer;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DashboardBrowserTest {
    private static final String MARKUP = "</script><img src=x onerror=alert(1)>&a=[[${7*7}]]+#";
    private static final String PROFILE = Fixtures.json("""
            {'total_samples': 9,
             'functions': {'parse': {'call_count': 900, 'total_cycles': 70, 'call_sites': {'MARKUP:1': 900}},
                           'MARKUP': {'call_count': 20, 'total_cycles': 500}},
             'branches': {'parse:b:1': {'taken_count': 990, 'not_taken_count': 10},
                          'parse:b:2': {'taken_count': 200, 'not_taken_count': 200}},
             'loops': {'parse:l0': {'entry_count': 10, 'total_iterations': 62, 'min_iterations': 2, 'max_iterations': 8,
                                    'histogram': [[2, 2, 3], [8, 8, 7]]},
                       'MARKUP:l0': {'entry_count': 2, 'total_iterations': 3, 'min_iterations': 1, 'max_iterations': 2}},
             'blocks': {'parse:b': {'execution_count': 900}},
             'indirect_calls': {'parse:7': {'total_calls': 100, 'targets': {'MARKUP': 85, 'other': 15}}}}""").replace("MARKUP", MARKUP);

    private final Api api = TestServer.shared().api();
    private final String project = Api.fresh();

    private static FilePayload file(String name, String content) {
        return new FilePayload(name, "application/json", content.getBytes(UTF_8));
    }

    private static void assertDrawn(Browser browser, String chart, String data) {
        assertThat(browser.drawn(chart).get("data")).as(chart).isEqualTo(Api.JSON.readTree(Fixtures.json(data)));
    }

    @Test
    void anUploadedFileIsChartedOnEveryPage() {
        try (Browser browser = new Browser(api)) {
            Page page = browser.open("/upload?project=" + project);
            page.setInputFiles("[type=file]", new FilePayload[] {
                file("bad.json", Fixtures.calls("f", -1)), file("good.json", PROFILE)
            });
            page.waitForSelector("[data-uploads] dl");
            assertThat(browser.text())
                    .contains("call_count is -1", "2 functions, 2 branches, 2 loops, 1 block, 1 indirect call site");
            assertThat(browser.takeErrors()).singleElement().asString().contains("422");
            browser.assertUsable();

            browser.click("Open the run");
            String run = URI.create(page.url()).getPath();
            assertThat(browser.text()).contains("1 of 2 functions holds 99.3% of the work", MARKUP);
            browser.assertUsable();

            browser.open(run + "/functions");
            assertDrawn(browser, "functions", "[[900, 20]]");
            assertThat(browser.drawn("functions").at("/labels/1").asString()).isEqualTo(MARKUP);
            browser.click("Log");
            browser.click("Own cost");
            assertThat(page.url()).contains("scale=log", "by=cost");
            assertDrawn(browser, "functions", "[[3262, 23]]");
            browser.assertUsable();
            browser.clickMark("functions", 1);
            assertThat(page.locator(".symbol").innerText()).isEqualTo(MARKUP);
            browser.open(run + "/function?function=parse");
            browser.assertUsable();

            browser.open(run + "/branches");
            assertDrawn(browser, "bias", "[[0,0,0,0,0,0,0,0,0,0,400,0,0,0,0,0,0,0,0,1000]]");
            assertDrawn(browser, "scatter", "[[{'x': 99, 'y': 1000}, {'x': 50, 'y': 400}]]");
            browser.assertUsable();
            browser.clickMark("bias", 10);
            assertThat(page.locator("#list tbody").innerText())
                    .contains("parse:b:2")
                    .doesNotContain("parse:b:1");

            browser.open(run + "/loops");
            assertThat(page.locator(".trips").first().locator("rect").count()).isEqualTo(2);
            assertThat(page.locator(".trips .average").count())
                    .as("a range and an average, and no histogram")
                    .isEqualTo(2);
            page.click("[data-unfolds]");
            assertDrawn(browser, "histogram-0", "[[3, 0, 7]]");
            assertThat(page.locator("#histogram-1-chart").count()).isZero();
            assertDrawn(browser, "trips", "[[1, 0, 1]]");
            assertThat(page.innerText("#list tbody")).containsSubsequence("6.2", "2 to 8", "1.5", "1 to 2");
            browser.assertUsable();

            browser.open(run + "/indirect-calls");
            assertDrawn(browser, "targets", "[[85], [15], [0], [0]]");
            for (String tab :
                    List.of("/indirect-calls", "/blocks", "/hints", "/details", "/call-sites?function=parse")) {
                browser.open(run + tab);
                browser.assertUsable();
            }
        }
    }

    @Test
    @Tag("slow")
    void runsAreComparedMergedAndDeletedFromTheProjectPage() {
        api.upload(project, Fixtures.calls("up", 10, "down", 30), "commit", "one");
        api.upload(project, Fixtures.calls("up", 35, "down", 20), "commit", "two");
        try (Browser browser = new Browser(api)) {
            Runnable pickAll = () -> browser.open("/projects/" + project)
                    .locator("[name=run]")
                    .all()
                    .forEach(Locator::check);
            pickAll.run();
            browser.assertUsable();
            browser.click("Compare two");
            assertDrawn(browser, "changes", "[[25, -10]]");
            browser.assertUsable();

            pickAll.run();
            browser.click("Merge");
            assertDrawn(browser, "functions", "[[50, 45]]");
            browser.open(URI.create(browser.page().url()).getPath() + "/loops");
            assertThat(browser.text()).contains("No loops in this run", "\"loops\" map");

            browser.open("/projects/" + project + "/settings").fill("[name='thresholds.hot_calls']", "7");
            browser.click("Save");
            browser.assertUsable();
            assertThat(api.get("/projects/" + project)
                            .at("/thresholds/hot_calls")
                            .asInt())
                    .isEqualTo(7);

            pickAll.run();
            browser.click("Delete");
            assertThat(api.get("/projects/" + project + "/runs").get("total").asInt())
                    .isZero();
        }
    }

    @Test
    @Tag("slow")
    void aNewcomerLoadsTheSamples() {
        try (TestServer empty = new TestServer(Fixtures.folder());
                Browser browser = new Browser(empty.api())) {
            browser.open("/");
            assertThat(browser.text())
                    .contains("Drop profiles here", empty.api().url() + "/api/v1/projects/my-project/runs");
            browser.assertUsable();
            browser.click("Load the samples");
            assertThat(browser.text()).contains("sample-python");
            browser.assertUsable();
            browser.page().setInputFiles("[type=file]", file("good.json", PROFILE));
            browser.page().waitForSelector("[data-uploads] dl");

            browser.page().locator("#list .rows a").first().click();
            List.of("functions", "bias", "trips")
                    .forEach(chart -> browser.page().waitForSelector("#" + chart + "-chart"));
            browser.page().click(".tabs a[href$=branches]");
            assertThat(browser.page().innerText("#list tbody tr"))
                    .contains("if letter == other_letter:", "true 8.7% of the time");
            browser.assertUsable();
            browser.page().click(".tabs a[href$=loops]");
            browser.page().waitForURL("**/loops");
            assertThat(browser.page().innerText("#list tbody tr"))
                    .contains("for column, other_letter in enumerate(other, 1):");
            browser.assertUsable();

            browser.open("/api/docs").getByText("Upload a profile").waitFor();
        }
    }
}
