package dev.tripcount.notify.forge;

import dev.tripcount.notify.delivery.Destination;
import dev.tripcount.notify.delivery.Message;
import dev.tripcount.notify.forge.Comments.Comment;
import dev.tripcount.notify.outbound.Outbound;
import dev.tripcount.notify.outbound.SendFailure;
import dev.tripcount.review.cause.Causes;
import dev.tripcount.review.commit.CommitContents;
import dev.tripcount.review.commit.CommitRuns;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.review.report.MarkdownReport;
import dev.tripcount.storage.Sha256;
import dev.tripcount.storage.StoredJson;
import dev.tripcount.web.PublicUrl;
import dev.tripcount.web.Show;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Builds and sends a forge's messages: a commit's status and, for a pull request's latest commit, the comment. */
@Component
class ForgeDestinations implements Destination.Source {
    /** Exactly one of the two is set. */
    record Body(@Nullable CommitStatus status, @Nullable Comment comment) {}

    private final Forges forges;
    private final Comments comments;
    private final CommitRuns commits;
    private final Causes causes;
    private final Outbound outbound;
    private final PublicUrl publicUrl;

    ForgeDestinations(
            Forges forges,
            Comments comments,
            CommitRuns commits,
            Causes causes,
            Outbound outbound,
            PublicUrl publicUrl) {
        this.causes = causes;
        this.forges = forges;
        this.comments = comments;
        this.commits = commits;
        this.outbound = outbound;
        this.publicUrl = publicUrl;
    }

    @Override
    public List<? extends Destination> of(String project) {
        return forges.find(project).map(ToForge::new).stream().toList();
    }

    private static Message message(String lane, String title, Body body) {
        String json = StoredJson.write(body);
        return new Message(lane, title, Sha256.of(json), json);
    }

    private final class ToForge implements Destination {
        private final Forge forge;

        ToForge(Forge forge) {
            this.forge = forge;
        }

        @Override
        public String id() {
            return forge.id();
        }

        @Override
        public List<Message> messagesFor(List<CommitVerdict> verdicts) {
            // A commit has only one status, which must block every pull request that has the commit.
            return Stream.concat(
                            Stream.of(status(Collections.min(verdicts, CommitVerdict.BY_SEVERITY))),
                            verdicts.stream().flatMap(this::comment))
                    .toList();
        }

        private Message status(CommitVerdict verdict) {
            CommitContents commit = verdict.contents();
            return message(
                    "status " + commit.commit(),
                    "Status of " + commit.title() + ": " + Show.word(verdict.verdict()),
                    new Body(CommitStatus.of(verdict, siteUrl()), null));
        }

        private Stream<Message> comment(CommitVerdict verdict) {
            CommitContents commit = verdict.contents();
            return Stream.ofNullable(commit.pullRequest())
                    .filter(number -> commits.latestOf(commit.project(), number).equals(Optional.of(commit.commit())))
                    .map(number -> message(
                            "comment " + number,
                            "Comment on #" + number + ": " + Show.word(verdict.verdict()),
                            new Body(null, new Comment(number, MarkdownReport.of(verdict, siteUrl(), causes)))));
        }

        private String siteUrl() {
            return publicUrl.orElse(forge.siteUrl());
        }

        /** A green status that is out of date could let a regression be merged. */
        @Override
        public boolean wantsOnlyTheLatest() {
            return true;
        }

        @Override
        public void send(String messageId, String json) throws SendFailure {
            Body body = StoredJson.read(json, Body.class);
            RemoteRepository repository = new RemoteRepository(forge, outbound);
            if (body.status() != null) {
                repository.setStatus(body.status());
            }
            if (body.comment() != null) {
                comments.put(forge, repository, body.comment());
            }
        }
    }
}
