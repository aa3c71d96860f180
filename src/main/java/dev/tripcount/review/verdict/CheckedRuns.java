package dev.tripcount.review.verdict;

import dev.tripcount.rule.Verdict;
import dev.tripcount.run.Run;
import dev.tripcount.run.RunFilter;
import dev.tripcount.run.RunLists;
import dev.tripcount.web.ListQuery;
import dev.tripcount.web.Listing;
import dev.tripcount.web.Requests;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Lists a project's runs as {@link RunLists} does, and can also filter and sort them by verdict. */
@Service
public class CheckedRuns {
    private static final String FIELD = "verdict";

    private final RunLists lists;
    private final Verdicts verdicts;
    private final CommitNames names;

    CheckedRuns(RunLists lists, Verdicts verdicts, CommitNames names) {
        this.names = names;
        this.lists = lists;
        this.verdicts = verdicts;
    }

    public Listing<Run> list(String project, RunFilter given, @Nullable String verdict, ListQuery query) {
        RunFilter filter = given.withCommit(name -> names.inFull(project, name));
        Verdict wanted = verdict == null || verdict.isBlank() ? null : Requests.choice(Verdict.class, FIELD, verdict);
        boolean byVerdict = FIELD.equals(query.sort());
        if (query.sort() != null && !byVerdict && !RunLists.SORT_FIELDS.contains(query.sort())) {
            throw query.unknownSort(Stream.concat(RunLists.SORT_FIELDS.stream(), Stream.of(FIELD))
                    .toList());
        }
        if (wanted == null && !byVerdict) {
            return lists.list(project, filter, query);
        }
        List<String> all =
                lists.ids(project, filter, byVerdict ? new ListQuery(null, null, query.q(), null, null) : query);
        Map<String, Verdict> known = verdicts.ofUploads(all);
        Stream<String> ids = all.stream().filter(id -> wanted == null || known.get(id) == wanted);
        if (byVerdict) {
            Comparator<String> order = Comparator.comparing(id -> String.valueOf(known.get(id)));
            ids = ids.sorted(query.descending(true) ? order.reversed() : order);
        }
        return lists.page(ids.toList(), query);
    }
}
