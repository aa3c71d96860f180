package dev.tripcount.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.TestServer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What Entra, Okta and GitLab do, by their own documentation. The provider is asked again on every request. */
class ProviderHabitsTest {

    private static final String PASSWORD = "correct horse";
    private static final Map<String, Object> DEVELOPER = Map.of("groups", List.of("developers"));

    private static FakeProvider provider;
    private static TestServer server;
    private static Api admin;

    private final String name = Api.fresh();

    @BeforeAll
    static void start() throws JOSEException {
        provider = new FakeProvider();
        server = new TestServer(
                Fixtures.folder(),
                "tripcount.admin-password=" + PASSWORD,
                "tripcount.oidc.issuer=" + provider.issuer(),
                "tripcount.oidc.client-secret=secret",
                "tripcount.oidc.recheck=0s");
        admin = server.api().signedIn("admin", PASSWORD);
        admin.upload("shop", "{}");
        admin.json("PUT", "/projects/shop/groups?group=developers", Map.of("role", "maintainer"))
                .expect(204);
    }

    @AfterAll
    static void stop() {
        server.close();
        provider.close();
    }

    private Api signIn(Map<String, Object> idClaims, Map<String, Object> userInfo) {
        provider.subject = name;
        provider.idClaims = idClaims;
        provider.userInfo = userInfo;
        provider.renewsIdToken = true;
        provider.refuses = false;
        return provider.signIn(server.api());
    }

    private Api tokenOf(Api maintainer) {
        return server.api()
                .bearer(maintainer
                        .json("POST", "/projects/shop/tokens", Map.of("name", name, "scope", "read"))
                        .expect(201)
                        .json()
                        .get("token")
                        .asString());
    }

    static List<Integer> atOnce(IntSupplier request) {
        return Stream.generate(() -> CompletableFuture.supplyAsync(request::getAsInt, task -> new Thread(task).start()))
                .limit(12)
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }

    @Test
    void requestsAtOnceUseARefreshTokenOnceAndARefusalIsNoServerError() {
        Api session = signIn(DEVELOPER, Map.of());
        IntSupplier request = () -> session.fetch("/projects/shop").status();

        for (int i = 0; i < 5; i++) {
            assertThat(atOnce(request)).containsOnly(200);
        }
        provider.refuses = true;

        assertThat(atOnce(request)).contains(401).isSubsetOf(200, 401);
        session.fetch("/projects/shop").problem(401);
    }

    @Test
    void aRefreshWithoutAnIdTokenKeepsTheSessionAndTakesGroupsFromTheUserInfoIfItHasThem() {
        Api session = signIn(DEVELOPER, Map.of());
        provider.renewsIdToken = false;

        session.get("/projects/shop");
        session.get("/projects/shop/tokens");
        provider.userInfo = Map.of("groups", List.of());

        session.fetch("/projects/shop").problem(403);
    }

    @Test
    void groupsMayBeOnlyInTheUserInfo() {
        Api session = signIn(Map.of("groups_direct", List.of()), DEVELOPER);
        Api job = tokenOf(session);
        provider.userInfo = Map.of();

        session.fetch("/projects/shop").problem(403);
        job.fetch("/projects/shop").problem(401);
    }

    @Test
    void tooManyGroupsToListGiveNoRoleAndRevokeNoToken() {
        Api session = signIn(DEVELOPER, Map.of());
        Api job = tokenOf(session);
        provider.idClaims = Map.of("_claim_names", Map.of("groups", "src1"));

        session.fetch("/projects/shop").problem(403);
        job.get("/projects/shop");
        assertThat(admin.page("/users").text()).contains("groups that the provider did not list");

        provider.idClaims = Map.of();
        session.fetch("/projects/shop").problem(403);
        job.fetch("/projects/shop").problem(401);
    }

    @Test
    void theUsersPageSaysWhereEachRoleComesFrom() {
        signIn(DEVELOPER, Map.of());
        admin.form("/users/role", "user", name, "project", "shop", "role", "viewer")
                .expect(302);
        assertThat(admin.page("/users").text())
                .contains("shop: viewer, by name", "shop: maintainer, through developers");

        admin.form("/users/role", "user", name, "project", "shop", "role", "").expect(302);

        assertThat(admin.page("/users").text())
                .contains(name + " is now a maintainer (through developers) in shop.")
                .doesNotContain("now has no role");
    }
}
