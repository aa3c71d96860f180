package dev.tripcount.notify.webhook;

import dev.tripcount.commit.CommitContents;
import dev.tripcount.notify.delivery.Destination;
import dev.tripcount.notify.delivery.Message;
import dev.tripcount.notify.outbound.Answer;
import dev.tripcount.notify.outbound.Outbound;
import dev.tripcount.notify.outbound.SendFailure;
import dev.tripcount.review.cause.Causes;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.review.commit.MergedFinding;
import dev.tripcount.review.report.CommitJson;
import dev.tripcount.rule.Verdict;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Sha256;
import dev.tripcount.web.PublicUrl;
import dev.tripcount.web.Show;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/**
 * Builds and sends a webhook's events: one when a commit's verdict or open findings change, and one when its last
 * workload arrives.
 */
@Component
class WebhookDestinations implements Destination.Source {
    record Event(String type, Instant timestamp, CommitJson data) {}

    /** Enough to let an ordinary receiver finish its response before the connection is dropped. */
    private static final int MOST_BYTES = 64 << 10;

    private final Webhooks webhooks;

    private final Outbound outbound;
    private final PublicUrl publicUrl;
    private final JsonMapper json;

    WebhookDestinations(Webhooks webhooks, Outbound outbound, PublicUrl publicUrl, JsonMapper json) {
        this.webhooks = webhooks;
        this.outbound = outbound;
        this.publicUrl = publicUrl;
        this.json = json;
    }

    @Override
    public List<? extends Destination> of(String project) {
        return webhooks.of(project).stream().map(ToWebhook::new).toList();
    }

    private final class ToWebhook implements Destination {
        private final Webhook hook;

        ToWebhook(Webhook hook) {
            this.hook = hook;
        }

        @Override
        public String id() {
            return hook.id();
        }

        @Override
        public List<Message> reports(List<CommitVerdict> verdicts, Causes causes) {
            return verdicts.stream()
                    .filter(commit -> commit.verdict() != Verdict.PENDING)
                    .map(commit -> message(commit, causes))
                    .toList();
        }

        private Message message(CommitVerdict commit, Causes causes) {
            CommitContents contents = commit.contents();
            Event event = new Event(
                    "commit.verdict", Ids.now(), CommitJson.of(commit, publicUrl.orElse(hook.siteUrl()), causes));
            List<String> open = commit.outcome().open().stream()
                    .map(MergedFinding::id)
                    .sorted()
                    .toList();
            return new Message(
                    contents.commit() + " " + contents.pullRequest(),
                    contents.title() + ": " + Show.word(commit.verdict()),
                    Sha256.of(
                            commit.verdict(),
                            open,
                            commit.awaited().isEmpty(),
                            contents.lead().ref()),
                    json.writeValueAsString(event),
                    false);
        }

        @Override
        public boolean wantsOnlyTheLatest() {
            return false;
        }

        /** The response body is never shown, so a webhook cannot be used to read what it points to. */
        @Override
        public void send(String messageId, String body) throws SendFailure {
            Answer answer = outbound.send(new Outbound.Request(
                    HttpMethod.POST,
                    URI.create(hook.url()),
                    hook.sign(messageId, Instant.now(), body),
                    body,
                    MOST_BYTES));
            String error = "The receiver answered " + answer.status() + ".";
            if (answer.status() == 410) {
                throw SendFailure.permanent(error + " The receiver is gone for good: remove this webhook.");
            }
            if (!answer.succeeded()) {
                throw SendFailure.temporary(
                        error + (answer.redirects() ? " Redirects are not followed." : ""),
                        answer.retryAfter().orElse(Duration.ZERO));
            }
        }
    }
}
