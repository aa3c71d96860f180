package dev.tripcount.run;

import dev.tripcount.rule.Verdict;
import java.util.List;
import java.util.Map;

/** Gives runs their verdicts, for pages and answers that know nothing else of checks. It never waits for one. */
public interface RunVerdicts {
    /** By run, each in its own metric alone. A run that has been deleted has no entry. */
    Map<String, Verdict> ofEach(List<String> runs);

    /** By run, over all the metrics of its upload. A run that stands for a further metric has its own. */
    Map<String, Verdict> ofUploads(List<String> uploads);
}
