package dev.tripcount.review.report;

import dev.tripcount.review.Check;
import dev.tripcount.review.Finding;
import dev.tripcount.review.cause.Causes;
import dev.tripcount.review.commit.Outcome;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A check as JSON. Its lines depend on the sources, and its links on the server's URL, so neither is stored. */
public final class CheckJson {
    private CheckJson() {}

    public static ObjectNode of(JsonMapper json, Check check, Outcome outcome, Causes causes) {
        ObjectNode tree = json.valueToTree(check);
        for (int i = 0; i < check.findings().size(); i++) {
            tree.withObject("/findings/" + i)
                    .set(
                            "lines",
                            json.valueToTree(
                                    i < Causes.MOST_FINDINGS
                                            ? causes.of(check.findings().get(i)).lines()
                                            : List.of()));
        }
        return tree.put("headline", outcome.headline(check));
    }

    static ObjectNode linked(JsonMapper json, Check check, Outcome outcome, CheckLinks links) {
        ObjectNode tree = of(json, check, outcome, links.causes());
        for (int i = 0; i < check.findings().size(); i++) {
            Finding finding = check.findings().get(i);
            link(tree.withObject("/findings/" + i), finding, links)
                    .put("line_url", i < Causes.MOST_FINDINGS ? links.line(finding) : null);
        }
        for (int i = 0; i < check.rises().size(); i++) {
            link(tree.withObject("/rises/" + i), check.rises().get(i), links);
        }
        return tree.put("url", links.check(check.run()));
    }

    private static ObjectNode link(ObjectNode node, Finding finding, CheckLinks links) {
        return node.put("function_url", links.function(finding)).put("comparison_url", links.comparison(finding));
    }
}
