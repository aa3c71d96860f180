package dev.tripcount.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.TestServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

@Tag("storage")
class CommitGraphTest {
    private final CommitGraph graph = TestServer.shared().bean(CommitGraph.class);
    private final String project = Api.fresh();

    private static List<String> before(int commit, int most) {
        return IntStream.iterate(commit - 1, i -> i >= 0, i -> i - 1)
                .limit(most)
                .mapToObj(i -> "c" + i)
                .toList();
    }

    @Test
    void eachUploadGetsBackTheAncestorsThatItNamedInWhateverOrderTheyCame() {
        Random random = new Random(1);
        List<Map.Entry<String, List<String>>> uploads = new ArrayList<>();
        for (int i = 0; i < 80; i++) {
            int commit = 1 + random.nextInt(30);
            List<String> ancestors = new ArrayList<>(before(commit, 1 + random.nextInt(12)));
            if (random.nextInt(5) == 0) {
                ancestors.add(random.nextInt(ancestors.size()), "side");
            }
            uploads.add(Map.entry("c" + commit, ancestors));
            graph.add(project, "c" + commit, ancestors);
        }
        assertThat(uploads)
                .allSatisfy(upload -> assertThat(
                                graph.ancestors(CommitGraph.node(project, upload.getKey(), upload.getValue())))
                        .isEqualTo(upload.getValue()));
    }

    @Test
    void aCommitOnTopOfAKnownOneTakesOneRowAndDescendantsAreFoundPastAnyOneList() {
        IntStream.rangeClosed(10, 40).forEach(commit -> graph.add(project, "c" + commit, before(commit, 5)));
        graph.add(Api.fresh(), "elsewhere", List.of("c40"));

        assertThat(TestServer.shared()
                        .bean(JdbcClient.class)
                        .sql(
                                "select count(*) from commit_parent p join git_commit c on c.id = p.child where c.project = ?")
                        .param(project)
                        .query(Long.class)
                        .single())
                .isEqualTo(5 + 30);
        assertThat(graph.descendants(project, "c6")).hasSize(31).contains("c10", "c40");
        assertThat(graph.descendants(project, "c38")).containsOnly("c39", "c40");
        assertThat(graph.descendants(project, "c40")).isEmpty();
    }
}
