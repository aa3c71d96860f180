package dev.tripcount.profile.location;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Symbol;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Sources;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProjectCodeTest {
    private final Profile linkedStatically = Fixtures.read(Sources.sample("highlight-after.callgrind.gz"));

    private List<String> own(String... patterns) {
        ProjectCode code = new ProjectCode(linkedStatically, List.of(patterns));
        return linkedStatically.functions().stream()
                .map(FunctionCounts::symbol)
                .filter(code::has)
                .map(Symbol::name)
                .toList();
    }

    @Test
    void aStaticallyLinkedCLibraryIsNotTheProjectsUnlessASettingSaysSo() {
        assertThat(own())
                .contains("main", "put", "put_markup")
                .doesNotContain("__strlen_avx2", "_IO_file_xsputn", "_int_malloc", "malloc", "printf");
        assertThat(own("*malloc")).contains("malloc", "_int_malloc");
    }

    @Test
    void aMallocWithASourceFileIsTheProjects() {
        assertThat(new ProjectCode(linkedStatically, List.of())
                        .has(new Symbol("malloc", "malloc", "arena.c", "app", 1, null)))
                .isTrue();
    }
}
