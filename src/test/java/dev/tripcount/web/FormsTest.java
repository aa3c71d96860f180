package dev.tripcount.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.tripcount.support.Api;
import dev.tripcount.support.Browser;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Forms in a browser: refused, reloaded and clicked twice. */
@Tag("slow")
class FormsTest {

    private static final String PASSWORD = TestServer.PASSWORD;
    private static final String TYPED = "\"><b>R&amp;D";

    private static TestServer server;
    private static Api admin;

    private final Team team = new Team(admin).history(Team.program());
    private final String project = "/projects/" + team.project;
    private final Browser browser = new Browser(server.api());
    private final Page page = browser.page();

    @BeforeAll
    static void start() {
        server = TestServer.withSignIn();
        admin = server.api().basic("admin", PASSWORD);
    }

    @AfterEach
    void closeBrowser() {
        browser.close();
    }

    private void signIn(String name, String password) {
        page.fill("[name=username]", name);
        page.fill("[name=password]", password);
        submit(page.locator("main button"));
    }

    private void open(String path) {
        browser.open(path);
        signIn("admin", PASSWORD);
    }

    private void submit(Locator button) {
        page.evaluate("document.body.dataset.old = ''");
        button.click();
        page.locator("body:not([data-old]) main").waitFor();
        page.waitForLoadState();
    }

    private void submit(String button) {
        submit(page.locator("button:text-is('" + button + "')").last());
    }

    /** The wrong field's name and value, and the message that describes it. */
    private String refusal() {
        return (String) page.locator("[aria-invalid]")
                .evaluate("it => `${it.name}=${it.value}: ${it.parentElement.querySelector('.error').textContent}`");
    }

    @Test
    void aWrongPasswordKeepsTheNameAndThePageThatWasWanted() {
        browser.open(project + "/sign-offs?pattern=x");
        signIn(TYPED, "wrong");

        assertThat(refusal()).isEqualTo("password=: The name or the password is wrong.");
        assertThat(page.inputValue("[name=username]")).isEqualTo(TYPED);
        browser.assertUsable();
        signIn("admin", PASSWORD);
        assertThat(page.url()).isEqualTo(server.api().url() + project + "/sign-offs?pattern=x");
    }

    @Test
    void signingInReturnsAVisitorOrAnExpiredFormToItsPageButNeverLeadsElsewhere() {
        admin.json("PUT", project, Map.of("visibility", "public")).expect(200);
        browser.open(project + "/sign-offs?pattern=x");
        browser.click("Sign in");
        signIn("admin", PASSWORD);
        assertThat(page.url()).isEqualTo(server.api().url() + project + "/sign-offs?pattern=x");

        page.context().clearCookies();
        page.fill("[name=reason]", "late");
        submit("Mute");
        signIn("admin", PASSWORD);
        assertThat(page.url()).isEqualTo(server.api().url() + project + "/sign-offs?pattern=x");

        for (String next : List.of("https://example.com/", "//example.com/", "@example.com")) {
            Api.Answer form = server.api().page("/login", "next", next);
            assertThat(server.api()
                            .with("Cookie", form.cookie())
                            .form("/login", "username", "admin", "password", PASSWORD, "_csrf", form.csrfToken())
                            .header("Location"))
                    .matches("(?:" + server.api().url() + "|/tc)/.*");
        }
        admin.delete(project).expect(204);
    }

    @Test
    void aPastDateIsShownAtItsFieldAndAReloadClearsIt() {
        open(project + "/sign-offs");
        page.fill("[name=pattern]", "gc.*");
        page.fill("[name=reason]", TYPED);
        page.fill("[name=expiresAt]", "2020-01-01");
        submit("Mute");

        assertThat(refusal()).isEqualTo("expiresAt=2020-01-01: This is in the past. Give a later time.");
        assertThat(page.inputValue("[name=reason]")).isEqualTo(TYPED);
        assertThat(page.inputValue("[name=pattern]")).isEqualTo("gc.*");
        browser.assertUsable();
        browser.open(project + "/sign-offs");
        assertThat(page.locator("[aria-invalid]").count()).isZero();
    }

    @Test
    void aBlankReasonIsShownInTheFormOfItsOwnFinding() {
        String run = team.commit("topic", Team.program("f1", 30_000, "f2", 20_000));
        open("/runs/" + run + "/check");
        Locator second = page.locator("form.inset:has([name=finding])").nth(1);
        second.locator("[name=reason]").fill("  ");
        submit(second.locator("button"));

        assertThat(refusal()).isEqualTo("reason=  : Give a reason, so that the next reader knows why.");
        assertThat(second.locator("[aria-invalid]").count()).isOne();
    }

    @Test
    void aTakenNameKeepsTheOtherChoices() {
        admin.json("POST", project + "/tokens", Map.of("name", "nightly", "scope", "ci"))
                .expect(201);
        open(project + "/tokens");
        page.fill("[name=name]", "nightly");
        page.selectOption("[name=scope]", "read");
        submit("Make a token");
        assertThat(refusal()).startsWith("name=nightly: There is a token named");
        assertThat(page.inputValue("[name=scope]")).isEqualTo("read");

        browser.open("/");
        String shouted = team.project.toUpperCase(Locale.ROOT);
        page.fill("[name=name]", shouted);
        submit("Create");
        assertThat(refusal()).startsWith("name=" + shouted).endsWith("may not differ only in case.");
        assertThat(admin.post(shouted, "{}").problem(409)).contains(team.project);
    }

    @Test
    void noPasswordOrTokenComesBackAndAFoldedFormIsOpened() {
        String user = Api.fresh();
        admin.json("PUT", "/users/" + user, Map.of("password", PASSWORD)).expect(204);
        open("/users");
        Locator card = page.locator("section.card:has(h2:text-is('" + user + "'))");
        card.locator("summary").click();
        card.locator("[name=password]").fill("x".repeat(80));
        submit(card.locator("button:text-is('Set the password')"));
        assertThat(refusal()).startsWith("password=: A password must have");
        assertThat(card.locator(".error").isVisible()).isTrue();

        browser.open(project + "/settings");
        page.fill("[name=apiUrl]", "http://127.0.0.1:1");
        page.fill("[name=repository]", "shop");
        page.fill("[name=token]", "hunter2");
        submit("Save and test");
        assertThat(refusal()).startsWith("repository=shop: This must be an owner and a name");
        assertThat(page.content()).doesNotContain("hunter2");

        page.context().clearCookies();
        browser.open("/password");
        signIn(user, PASSWORD);
        page.fill("[name=current]", "not the one");
        page.fill("[name=password]", "another password");
        submit("Change it");
        assertThat(refusal()).isEqualTo("current=: The present password is wrong.");
    }

    @Test
    void aMessageAboutNoFieldIsOnTopOfThePage() {
        String mute = team.mute("pattern", "x*");
        open(project + "/sign-offs");
        admin.delete(mute).expect(204);
        submit("Remove");

        assertThat(page.locator("main > [role=alert]").innerText()).contains("undone already");
    }

    @Test
    void aReloadAddsNoSecondWebhook() {
        open(project + "/settings");
        page.fill("[name=url]", "http://127.0.0.1:1/hook");
        submit("Add a webhook");
        assertThat(browser.text()).contains("whsec_");

        page.reload();

        assertThat(browser.text()).doesNotContain("whsec_");
        assertThat(admin.get(project + "/webhooks").get("total").asInt()).isOne();
    }

    @Test
    void aFormThatIsSentTwiceMakesOneTokenAndShowsItsSecret() {
        Api session = server.api().signedIn("admin", PASSWORD);
        for (int click = 0; click < 2; click++) {
            session.form(project + "/tokens", "name", "twice", "scope", "read").expect(302);
        }

        String secret = session.page(project + "/tokens").text().replaceFirst("(?s).*(tc_\\w+).*", "$1");

        server.api().bearer(secret).get(project);
        assertThat(admin.get(project + "/tokens").get("total").asInt()).isOne();
        open(project + "/tokens");
        page.fill("[name=name]", "double");
        page.locator("button:text-is('Make a token')").dblclick();
        server.api().bearer(page.locator("pre").innerText()).upload(team.project, "{}");
    }
}
