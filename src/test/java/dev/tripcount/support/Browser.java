package dev.tripcount.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.ColorScheme;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import tools.jackson.databind.JsonNode;

/** Chromium on one server. It notes every console error, and closing it fails if there was one. */
public final class Browser implements AutoCloseable {
    private static final String AXE = Uncheck.get(() -> IOUtils.resourceToString("/axe.min.js", UTF_8)) + ";0";

    /** AxeBuilder also describes every element that passes, and opens a page to do so, which takes most of its time. */
    private static final String VIOLATIONS = """
            axe.run({resultTypes: ["violations"]})
              .then(result => result.violations.map(rule => rule.id + " " + rule.nodes[0].html))""";

    /** A drawn chart has a mark for each row of its table, with that row's name and figures. */
    private static final String CHARTS_UNLIKE_THEIR_TABLES = """
            [...document.querySelectorAll("canvas[data-chart]")].filter(canvas => Chart.getChart(canvas)).filter(canvas => {
              const {marks} = JSON.parse(canvas.dataset.chart);
              const rows = [...canvas.closest("section").querySelectorAll(".chart-table tbody tr")];
              const drawn = Chart.getChart(canvas).data.datasets[0].data;
              return drawn.length !== rows.length || rows.some((row, i) =>
                String([...row.cells].map(cell => cell.textContent)) !== String([marks[i].short_label, ...marks[i].cells]));
            }).map(canvas => canvas.id)""";

    /** Launched once for each JVM. Each test has a context of its own in it, which shares no cookies. */
    private static com.microsoft.playwright.Browser chromium;

    private final Page page;
    private final String url;
    private final List<String> errors = new ArrayList<>();

    public Browser(Api server) {
        url = server.url();
        page = chromium().newContext().newPage();
        page.onPageError(errors::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                errors.add(message.text());
            }
        });
        page.onDialog(Dialog::accept);
    }

    private static synchronized com.microsoft.playwright.Browser chromium() {
        if (chromium == null) {
            Path program = Path.of(Programs.need("chromium", "chromium-browser", "google-chrome"));
            Playwright playwright = Playwright.create(
                    new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
            Runtime.getRuntime().addShutdownHook(new Thread(playwright::close));
            chromium = playwright.chromium().launch(new BrowserType.LaunchOptions().setExecutablePath(program));
        }
        return chromium;
    }

    public Page page() {
        return page;
    }

    public Page open(String path) {
        assertThat(page.navigate(url + path).status()).as(path).isEqualTo(200);
        return page;
    }

    public void click(String name) {
        page.locator("a, button, summary")
                .getByText(name, new Locator.GetByTextOptions().setExact(true))
                .first()
                .click();
        page.waitForLoadState();
    }

    public String text() {
        return page.locator("main").innerText();
    }

    /** The labels and datasets that Chart.js holds for a chart. */
    public JsonNode drawn(String chart) {
        return Api.JSON.readTree((String) page.evaluate("""
                id => {
                  const {labels, datasets} = Chart.getChart(id).data;
                  return JSON.stringify({labels, data: datasets.map(set => set.data)});
                }""", chart + "-chart"));
    }

    public void clickMark(String chart, int index) {
        Locator canvas = page.locator("#" + chart + "-chart");
        List<?> at = (List<?>) canvas.evaluate(
                "(it, i) => Object.values(Chart.getChart(it).getDatasetMeta(0).data[i].getCenterPoint())", index);
        String before = page.url();
        canvas.click(new Locator.ClickOptions()
                .setPosition(((Number) at.get(0)).doubleValue(), ((Number) at.get(1)).doubleValue()));
        page.waitForURL(now -> !now.equals(before));
    }

    /** No axe violation in either theme, nothing wider than a phone, and no chart that differs from its table. */
    public void assertUsable() {
        page.evaluate(AXE);
        assertThat((List<?>) page.evaluate(CHARTS_UNLIKE_THEIR_TABLES))
                .as("charts on %s", page.url())
                .isEmpty();
        for (ColorScheme theme : List.of(ColorScheme.DARK, ColorScheme.LIGHT)) {
            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(theme));
            page.setViewportSize(theme == ColorScheme.DARK ? 375 : 1280, 800);
            assertThat((List<?>) page.evaluate(VIOLATIONS))
                    .as("%s in %s", page.url(), theme)
                    .isEmpty();
            assertThat(page.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                    .as("%s fits", page.url())
                    .isEqualTo(true);
        }
    }

    /** Takes the errors so far, for a test that causes one on purpose. */
    public List<String> takeErrors() {
        List<String> taken = List.copyOf(errors);
        errors.clear();
        return taken;
    }

    @Override
    public void close() {
        page.context().close();
        assertThat(errors).as("console errors").isEmpty();
    }
}
