package dev.tripcount.review.measurement;

import dev.tripcount.diff.source.Edits;
import dev.tripcount.run.Run;
import dev.tripcount.run.query.RunView;
import dev.tripcount.source.lines.AnnotatedRun;
import java.util.Set;

/** What a check reads of its runs, which are stored on a server, or are files on a laptop. */
public interface RunContents {

    RunView view(Run run);

    Run narrowed(Run run, Set<String> tests);

    AnnotatedRun annotated(Run run);

    Edits edits(Run base, Run head);
}
