package dev.tripcount.notify.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.notify.outbound.Answer;
import dev.tripcount.notify.outbound.Outbound;
import dev.tripcount.notify.outbound.SendFailure;
import dev.tripcount.profile.text.Words;
import dev.tripcount.storage.StoredJson;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.web.util.UriUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Calls one forge's REST API, and turns error responses into messages for users. */
final class ForgeClient {
    /** A page of a hundred comments of the largest size. */
    private static final int MOST_BYTES = 16 << 20;
    /** The wait that GitHub asks for if a response names no time. */
    private static final Duration RATE_LIMIT_PAUSE = Duration.ofMinutes(1);

    private static final Pattern NEXT_PAGE = Pattern.compile("<[^>?]*\\?([\\w=&%.+-]*)>; *rel=\"next\"");

    private final Forge forge;
    private final Outbound outbound;

    ForgeClient(Forge forge, Outbound outbound) {
        this.forge = forge;
        this.outbound = outbound;
    }

    /** A segment of only dots would escape its path, however it is encoded. */
    static String segment(String text) {
        return UriUtils.encode(text.matches("\\.+") ? "_" + text : text, UTF_8);
    }

    /** Returns the response whatever its status. */
    Answer send(HttpMethod method, String path, @Nullable Object body) throws SendFailure {
        Map<String, String> headers = switch (forge.kind()) {
            case GITHUB -> Map.of("Authorization", "Bearer " + forge.token(), "Accept", "application/vnd.github+json");
            case GITLAB -> Map.of("PRIVATE-TOKEN", forge.token(), "Accept", "application/json");
            case GITEA -> Map.of("Authorization", "token " + forge.token(), "Accept", "application/json");
        };
        return outbound.send(new Outbound.Request(
                method, forge.url(path), headers, body == null ? null : StoredJson.write(body), MOST_BYTES));
    }

    /** The body of a response that must be a success, and JSON: a proxy's sign-in page is a 200 too. */
    JsonNode accepted(Answer answer) throws SendFailure {
        if (!answer.succeeded()) {
            throw refusal(answer);
        }
        JsonNode json = json(answer);
        if (!json.isContainer()) {
            throw SendFailure.permanent("The answer was not JSON. " + addressHint());
        }
        return json;
    }

    static JsonNode json(Answer answer) {
        try {
            return StoredJson.MAPPER.readTree(answer.body());
        } catch (JacksonException notJson) {
            return MissingNode.getInstance();
        }
    }

    /** Only the query of the link is used, so that the token never goes to a host that a response names. */
    static Optional<String> nextPage(Answer answer) {
        Matcher next = NEXT_PAGE.matcher(String.join(",", answer.headers().getOrEmpty(HttpHeaders.LINK)));
        return next.find() ? Optional.of(next.group(1)) : Optional.empty();
    }

    SendFailure refusal(Answer answer) {
        int status = answer.status();
        String said = said(answer);
        String error = "The Git host answered " + status + (said.isEmpty() ? "." : ": " + Words.quoted(said) + ".");
        Optional<Duration> pause = answer.retryAfter().or(() -> untilReset(answer));
        if (status == 429
                || (status == 403
                        && (pause.isPresent() || said.toLowerCase(Locale.ROOT).contains("rate limit")))) {
            return SendFailure.temporary(error + " Its rate limit has been reached.", pause.orElse(RATE_LIMIT_PAUSE));
        }
        // GitLab answers 409 while another update of the status is under way.
        if (status >= 500 || status == 408 || status == 409) {
            return SendFailure.temporary(error, pause.orElse(Duration.ZERO));
        }
        if (answer.redirects()) {
            return SendFailure.permanent(
                    error + " Redirects are not followed: give the address and the repository's name as they are now.");
        }
        return SendFailure.permanent(error
                + switch (status) {
                    case 401 -> " The token is wrong, or has expired.";
                    case 403 -> " The token lacks a permission.";
                    case 404 -> " Check the repository's name, and that the token may see it. " + addressHint();
                    default -> "";
                });
    }

    private String addressHint() {
        return "The API's address is like " + forge.kind().example() + ".";
    }

    private String said(Answer answer) {
        JsonNode json = json(answer);
        JsonNode message = json.has("message") ? json.path("message") : json.path("error");
        return Words.oneLine((message.isContainer() ? message.toString() : message.asString(""))
                .replace(forge.token(), "(the token)"));
    }

    private static Optional<Duration> untilReset(Answer answer) {
        return answer.header("x-ratelimit-remaining")
                .filter("0"::equals)
                .flatMap(none -> answer.header("x-ratelimit-reset"))
                .filter(seconds -> seconds.matches("\\d{1,12}"))
                .map(seconds -> Duration.between(Instant.now(), Instant.ofEpochSecond(Long.parseLong(seconds) + 1)));
    }
}
