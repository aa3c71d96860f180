package dev.tripcount.notify.forge;

import dev.tripcount.commit.Commit;
import dev.tripcount.commit.CommitRun;
import dev.tripcount.commit.CommitRuns;
import dev.tripcount.notify.delivery.Destination;
import dev.tripcount.notify.delivery.Message;
import dev.tripcount.notify.forge.Comments.Comment;
import dev.tripcount.notify.outbound.Outbound;
import dev.tripcount.notify.outbound.SendFailure;
import dev.tripcount.review.cause.Causes;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.review.report.MarkdownReport;
import dev.tripcount.rule.Verdict;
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

    private final Outbound outbound;
    private final PublicUrl publicUrl;

    ForgeDestinations(Forges forges, Comments comments, CommitRuns commits, Outbound outbound, PublicUrl publicUrl) {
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
        public List<Message> statuses(List<CommitVerdict> verdicts, boolean rebuilt) {
            // A commit has only one status, which must block every pull request that has the commit.
            CommitVerdict worst = Collections.min(verdicts, CommitVerdict.BY_SEVERITY);
            // On GitLab a status belongs to one pipeline, and the job may be in a new one.
            boolean repeats = rebuilt && forge.kind() == Forge.Kind.GITLAB;
            return List.of(status(CommitStatus.of(worst, siteUrl()), worst.verdict(), repeats));
        }

        @Override
        public List<Message> reports(List<CommitVerdict> verdicts, Causes causes) {
            return verdicts.stream()
                    .flatMap(verdict -> Stream.ofNullable(verdict.contents().pullRequest())
                            .filter(number -> latestOf(number)
                                    .equals(Optional.of(verdict.contents().commit())))
                            .map(number ->
                                    comment(number, verdict.verdict(), MarkdownReport.of(verdict, siteUrl(), causes))))
                    .toList();
        }

        @Override
        public List<Message> withdrawals(String commit, Build last) {
            String why = "The runs of " + Commit.shortName(commit) + " were deleted, so it has no verdict";
            return Stream.concat(
                            Stream.of(status(
                                    CommitStatus.of(
                                            commit,
                                            last,
                                            CommitStatus.State.PENDING,
                                            why,
                                            siteUrl() + "/projects/" + forge.project()),
                                    Verdict.PENDING,
                                    false)),
                            Stream.ofNullable(last.pullRequest())
                                    .filter(number -> latestOf(number).isEmpty())
                                    .map(number ->
                                            comment(number, Verdict.PENDING, MarkdownReport.withoutVerdict(why))))
                    .toList();
        }

        /** The last commit that was pushed to a pull request, or queued for it. */
        private Optional<String> latestOf(int pullRequest) {
            return commits.ofPullRequest(forge.project(), pullRequest).stream()
                    .findFirst()
                    .map(CommitRun::reviewedCommit);
        }

        private Message message(String lane, String title, Body body, boolean repeats) {
            String json = StoredJson.write(body);
            return new Message(lane, title, Sha256.of(json, forge.apiUrl(), forge.repository()), json, repeats);
        }

        private Message status(CommitStatus status, Verdict verdict, boolean repeats) {
            return message(
                    Destination.statusLane(status.commit()),
                    "Status of " + Commit.shortName(status.commit()) + ": " + Show.word(verdict),
                    new Body(status, null),
                    repeats);
        }

        private Message comment(int number, Verdict verdict, String markdown) {
            return message(
                    "comment " + number,
                    "Comment on #" + number + ": " + Show.word(verdict),
                    new Body(null, new Comment(number, markdown)),
                    false);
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
