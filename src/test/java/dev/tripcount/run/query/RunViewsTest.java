package dev.tripcount.run.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tripcount.profile.Thresholds;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.memory.MemoryBudget;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.TestServer;
import dev.tripcount.web.Problem;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RunViewsTest {

    private final Api api = TestServer.shared().api();
    private final Runs runs = TestServer.shared().bean(Runs.class);
    private final RunViews views = TestServer.shared().bean(RunViews.class);

    @Test
    void aDeletedRunLeavesMemoryWithWhatWasWorkedOutFromIt() {
        Run run = runs.get(api.upload(Api.fresh(), Fixtures.calls("f", 1)));
        List<RunView> view = List.of(views.of(run));
        assertThat(views.derived(String.class, view, 0, () -> "first")).isEqualTo("first");
        assertThat(views.derived(String.class, view, 0, () -> "second")).isEqualTo("first");

        api.delete("/runs/" + run.id()).expect(204);

        assertThatThrownBy(() -> views.of(run)).isInstanceOf(Problem.class);
        assertThat(views.derived(String.class, view, 0, () -> "third")).isEqualTo("third");
        assertThat(views.derived(String.class, view, 0, () -> "fourth")).isEqualTo("fourth");
    }

    @Test
    void aChecksRunsCountAgainstTheBudgetWhileItLasts() {
        Run base = runs.get(api.upload(Api.fresh(), Fixtures.calls("f", 1)));
        Run head = runs.get(api.upload(Api.fresh(), Fixtures.calls("f", 1, "g", 2)));
        MemoryBudget budget = TestServer.shared().bean(MemoryBudget.class);
        List<ViewKey> keys = Stream.of(base, head)
                .map(run -> ViewKey.of(run, Thresholds.DEFAULTS, null))
                .toList();

        assertThat(views.withRoomFor(
                        base, head, () -> keys.stream().filter(budget::isHeld).count()))
                .isEqualTo(2);
        assertThat(keys).noneMatch(budget::isHeld);
    }

    @Test
    void uploadsThatNobodyLooksAtDoNotPileUp() {
        String project = Api.fresh();
        Run first = runs.get(api.upload(project, Fixtures.calls("f", 0)));
        RunView view = views.of(first);
        assertThat(views.of(first)).isSameAs(view);

        IntStream.rangeClosed(1, 20)
                .forEach(calls -> api.upload(project, Fixtures.calls("f", calls), "workload", calls));

        assertThat(views.of(first)).isNotSameAs(view);
    }

    @Test
    void aLeaseThatFitsLeavesTheLastDozenDecoded() {
        String project = Api.fresh();
        List<Run> dozen = IntStream.range(0, 12)
                .mapToObj(calls -> runs.get(api.upload(project, Fixtures.calls("f", calls), "workload", calls)))
                .toList();
        List<RunView> decoded = dozen.stream().map(views::of).toList();

        try (MemoryBudget.Lease memory =
                TestServer.shared().bean(MemoryBudget.class).lease()) {
            memory.growTo(1);
        }

        assertThat(views.of(dozen.get(0))).isSameAs(decoded.get(0));
    }
}
