package dev.tripcount.review.report;

import dev.tripcount.commit.CommitContents;
import dev.tripcount.review.Finding;
import dev.tripcount.review.cause.Cause;
import dev.tripcount.review.cause.Causes;
import dev.tripcount.review.cause.FindingLine;
import dev.tripcount.web.Links;
import org.jspecify.annotations.Nullable;

/** Builds the URLs of the pages that show a check and its findings. */
record CheckLinks(String baseUrl, Causes causes) {
    Cause cause(Finding finding) {
        return causes.of(finding);
    }

    @Nullable
    String line(Finding finding) {
        FindingLine first = cause(finding).first();
        return first == null ? null : baseUrl + Links.linePath(finding.firstRun(), first.path(), first.line());
    }

    String check(String run) {
        return baseUrl + "/runs/" + run + "/check";
    }

    String commit(CommitContents commit) {
        return baseUrl + commit.path();
    }

    @Nullable
    String function(Finding finding) {
        return finding.functionKey() == null
                ? null
                : baseUrl + Links.functionPath(finding.firstRun(), finding.functionKey());
    }

    String comparison(Finding finding) {
        return baseUrl + Links.path("/compare", "base", finding.baseRun(), "head", finding.firstRun());
    }
}
