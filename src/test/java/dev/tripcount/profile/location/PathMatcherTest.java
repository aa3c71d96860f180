package dev.tripcount.profile.location;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathMatcherTest {
    private static final List<String> TREE = List.of(
            "main.c",
            "src/store/util.c",
            "src/text/util.c",
            "src/string.h",
            "core/src/main/java/com/acme/Cart.java",
            "app/src/main/kotlin/com/acme/Till.kt",
            "a/x/same.c",
            "b/x/same.c");

    @ParameterizedTest
    @CsvSource({
        "/home/runner/work/shop/shop/src/store/util.c, src/store/util.c",
        "D:\\a\\shop\\src\\text\\util.c, src/text/util.c",
        "../src/text/./util.c, src/text/util.c",
        "/build/src/store/../text/util.c, src/text/util.c",
        "file:///srv/shop/main.c, main.c",
        "com/acme/Cart.java, core/src/main/java/com/acme/Cart.java",
        "com/acme/TillKt.java, app/src/main/kotlin/com/acme/Till.kt",
        "/usr/include/string.h,",
        "/build/other.c,"
    })
    void aFileGoesToThePathWithWhichItSharesTheLongestEnd(String file, String path) {
        assertThat(new PathMatcher(TREE).match(List.of(file)).get(file))
                .isEqualTo(new PathMatcher.Match(path, List.of()));
    }

    /** The first file is the one that is asked about. */
    @ParameterizedTest
    @CsvSource({
        "sort/sort.go example.com/shop/cart.go,",
        "sort/sort.go,",
        "example.com/shop/sort.go sort/sort.go, sort.go",
        "log/log.go runtime/proc.go example.com/shop/cart.go,",
        "log/log.go cart.go, log/log.go",
        "/src/log/log.go /usr/local/go/src/runtime/proc.go, log/log.go",
        "/opt/go/1.22/x64/src/sort/sort.go /ci/cart.go,",
        "/go/pkg/mod/example.com/other@v1.2.0/log/log.go,",
        "/ci/node_modules/other/lib/index.js,",
        "/ci/node_modules/till/lib/index.js, packages/till/lib/index.js",
        "com/acme/shop/cart/Cart.kt com/acme/shop/Till.kt, src/main/kotlin/cart/Cart.kt",
        "com/acme/shop/MainKt.java com/acme/shop/Till.kt, src/main/kotlin/Main.kt",
        "com/other/cart/Cart.kt com/acme/shop/Till.kt,"
    })
    void aToolchainsOrDependencysFileIsNotTheProjectsAndARootPackageMayBeLeftOut(String files, String path) {
        List<String> tree = List.of(
                "sort.go",
                "cart.go",
                "log/log.go",
                "packages/till/lib/index.js",
                "src/main/kotlin/Main.kt",
                "src/main/kotlin/cart/Cart.kt",
                "src/main/kotlin/com/acme/shop/Till.kt");
        List<String> all = List.of(files.split(" "));

        assertThat(new PathMatcher(tree).match(all).get(all.get(0)).path()).isEqualTo(path);
    }

    @Test
    void aTieIsSaidAndNotGuessed() {
        Map<String, PathMatcher.Match> matches = new PathMatcher(TREE).match(List.of("util.c", "x/same.c"));
        assertThat(matches.get("util.c"))
                .isEqualTo(new PathMatcher.Match(null, List.of("src/store/util.c", "src/text/util.c")));
        assertThat(matches.get("x/same.c").candidates()).containsExactly("a/x/same.c", "b/x/same.c");
    }

    @Test
    void aLibrarysFileDoesNotTakeThePathOfItsNamesakeInTheProject() {
        Map<String, PathMatcher.Match> matches = new PathMatcher(TREE)
                .match(List.of("/ci/main.c", "/ci/src/text/util.c", "./elf/main.c", "java/util/Cart.java"));
        assertThat(matches.get("/ci/main.c").path()).isEqualTo("main.c");
        assertThat(matches.get("./elf/main.c").path()).isNull();
        assertThat(matches.get("java/util/Cart.java").path()).isNull();
    }
}
