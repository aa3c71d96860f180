package dev.tripcount.explore.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The text formats have no escapes, so their exports must spell awkward names as their readers expect. */
class SpellingTest {
    private final Api api = TestServer.shared().api();

    private String export(String file, String format) {
        return api.fetch("/runs/" + api.upload(Api.fresh(), file) + "/export", "format", format)
                .expect(200)
                .text();
    }

    @Test
    void aFrameKeepsItsHashUnlessThatWouldStartAComment() {
        assertThat(export("#main;#work 3\n#main;# 2 of 2 items 4\n", "collapsed")
                        .lines())
                .containsExactly("#main;#work 3", "#main;＃ 2 of 2 items 4");
    }

    @Test
    void llvmReadsUnnamedTargetsAndPassesOverWarnings() throws IOException {
        String unnamed = "** External Symbol **:";
        String file = ":ir~f~7~1~1000~1~0~1~2~" + unnamed + "600~" + unnamed + "400~f~8~1~5~";
        String export = export(file.replace('~', '\n'), "llvm-text");
        assertThat(export.lines())
                .contains(unnamed + 600, unnamed + 400)
                .anyMatch(line -> line.startsWith("# Warning"));

        Path folder = Fixtures.folder();
        Files.writeString(folder.resolve("ours.proftext"), export);
        String profdata = Programs.need("llvm-profdata-19", "llvm-profdata");
        assertThat(Programs.run(folder, profdata, "merge", "--text", "ours.proftext", "-o", "-")
                        .succeeded()
                        .lines())
                .contains(unnamed + 600, unnamed + 400);
    }
}
