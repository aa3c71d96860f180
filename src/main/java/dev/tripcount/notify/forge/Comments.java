package dev.tripcount.notify.forge;

import dev.tripcount.notify.outbound.SendFailure;
import dev.tripcount.project.Projects;
import dev.tripcount.review.report.MarkdownReport;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Sha256;
import dev.tripcount.storage.Writes;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Maintains one comment on each pull request. */
@Service
record Comments(JdbcClient jdbc, Projects projects, Writes writes) {
    /** Stored as JSON while queued, so fields may only be added. */
    record Comment(int pullRequest, String markdown) {}

    void put(Forge forge, RemoteRepository repository, Comment comment) throws SendFailure {
        int number = comment.pullRequest();
        String marker = marker(forge, number);
        String text = comment.markdown().replaceFirst("\n", " " + marker + "\n");
        Optional<Long> known = jdbc.sql("select comment_id from forge_comment where forge = ? and pull_request = ?")
                .params(forge.id(), number)
                .query(Long.class)
                .optional();
        if (known.isPresent() && repository.editComment(number, known.get(), text)) {
            return;
        }
        // An earlier attempt may have created the comment, and then lost the response.
        Optional<Long> found = repository.findComment(
                number, body -> body.startsWith(MarkdownReport.OPENING) && body.contains(marker));
        long id = found.isPresent() && repository.editComment(number, found.get(), text)
                ? found.get()
                : repository.addComment(number, text);
        writes.run(Locks.within(forge.project(), Locks.Topic.NOTIFICATIONS), () -> {
            jdbc.sql("delete from forge_comment where forge = ? and pull_request = ?")
                    .params(forge.id(), number)
                    .update();
            jdbc.sql(
                            "insert into forge_comment (forge, pull_request, comment_id) select id, ?, ? from forge where id = ?")
                    .params(number, id, forge.id())
                    .update();
        });
    }

    /** The marker cannot be predicted, so nobody on the forge can pass their own comment off as this one. */
    private String marker(Forge forge, int pullRequest) {
        String digest = Sha256.of(forge.project(), projects.get(forge.project()).createdAt(), pullRequest);
        return "<!-- tripcount:" + digest.substring(0, 20) + " -->";
    }
}
