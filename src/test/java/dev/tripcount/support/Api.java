package dev.tripcount.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.profile.text.Words;
import dev.tripcount.storage.Ids;
import dev.tripcount.web.Links;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A client for a running server, which sends what curl would. */
public record Api(String url, Map<String, String> headers) {
    public static final JsonMapper JSON = new JsonMapper();

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final String FORM = "application/x-www-form-urlencoded";

    public record Answer(int status, java.net.http.HttpHeaders headers, byte[] body) {
        public String text() {
            return new String(body, UTF_8);
        }

        public JsonNode json() {
            return JSON.readTree(body);
        }

        public String header(String name) {
            return headers.firstValue(name).orElse(null);
        }

        public String cookie() {
            return header("Set-Cookie").split(";")[0];
        }

        public String csrfToken() {
            return text().replaceFirst("(?s).*?name=\"_csrf\" value=\"([^\"]+)\".*", "$1");
        }

        public Answer expect(int wanted) {
            if (status != wanted) {
                throw new AssertionError(
                        "Expected " + wanted + " but got " + status + ": " + Words.shortened(text(), 600));
            }
            return this;
        }

        /** The detail of a refusal with this status. */
        public String problem(int wanted) {
            assertThat(expect(wanted).header("Content-Type")).startsWith("application/problem+json");
            return json().get("detail").asString();
        }
    }

    public Api(String url) {
        this(url, Map.of());
    }

    public Api with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Api(url, more);
    }

    public Api basic(String name, String password) {
        return with(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString((name + ":" + password).getBytes(UTF_8)));
    }

    public Api bearer(String token) {
        return with("Authorization", "Bearer " + token);
    }

    /** Signs in as a browser does, and then sends the session's cookie and CSRF token. */
    public Api signedIn(String name, String password) {
        Answer form = page("/login");
        Answer entered = with("Cookie", form.cookie())
                .form("/login", "username", name, "password", password, "_csrf", form.csrfToken())
                .expect(302);
        Api session = with("Cookie", entered.cookie());
        return session.with("X-CSRF-TOKEN", session.page("/").expect(200).csrfToken());
    }

    public static String fresh() {
        return "t" + Ids.next();
    }

    public Answer send(String method, String path, String contentType, HttpRequest.BodyPublisher body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path))
                .method(method, body)
                .timeout(Duration.ofMinutes(2));
        headers.forEach(request::header);
        if (contentType != null) {
            request.header("Content-Type", contentType);
        }
        try {
            HttpResponse<byte[]> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            return new Answer(response.statusCode(), response.headers(), response.body());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(interrupted);
        }
    }

    public Answer send(String method, String path, String contentType, byte[] body) {
        return send(method, path, contentType, HttpRequest.BodyPublishers.ofByteArray(body));
    }

    public Answer page(String path, Object... query) {
        return send("GET", Links.path(path, query), null, HttpRequest.BodyPublishers.noBody());
    }

    public Answer fetch(String route, Object... query) {
        return page("/api/v1" + route, query);
    }

    public JsonNode get(String route, Object... query) {
        return fetch(route, query).expect(200).json();
    }

    public Answer json(String method, String route, Object body) {
        return send(method, "/api/v1" + route, "application/json", JSON.writeValueAsBytes(body));
    }

    public Answer form(String path, Object... fields) {
        return send(
                "POST",
                path,
                FORM,
                Links.path("", fields).replaceFirst("\\?", "").getBytes(UTF_8));
    }

    /** Sends a form from its page as a browser does, and gives the page that it leads to. */
    public Answer submit(String page, String action, Object... fields) {
        Answer sent = with("Referer", url + page).form(action, fields);
        assertThat(sent.status()).as(sent.text()).isIn(302, 303);
        return (sent.header("Set-Cookie") == null ? this : with("Cookie", sent.cookie()))
                .page(sent.header("Location").substring(url.length()).replaceFirst("#.*", ""))
                .expect(200);
    }

    public Answer delete(String route) {
        return send("DELETE", "/api/v1" + route, null, HttpRequest.BodyPublishers.noBody());
    }

    public Answer post(String project, byte[] file, Object... query) {
        return send("POST", Links.path("/api/v1/projects/" + project + "/runs", query), FORM, file);
    }

    public Answer post(String project, String file, Object... query) {
        return post(project, file.getBytes(UTF_8), query);
    }

    /** Uploads a new run, and gives its id. */
    public String upload(String project, byte[] file, Object... query) {
        return post(project, file, query).expect(201).json().get("id").asString();
    }

    public String upload(String project, String file, Object... query) {
        return upload(project, file.getBytes(UTF_8), query);
    }

    public Answer postParts(String project, String... files) {
        StringBuilder body = new StringBuilder();
        for (int i = 0; i < files.length; i++) {
            body.append("--cut\r\nContent-Disposition: form-data; name=\"file\"; filename=\"part" + i
                    + ".json\"\r\n\r\n" + files[i] + "\r\n");
        }
        return send(
                "POST",
                "/api/v1/projects/" + project + "/runs",
                "multipart/form-data; boundary=cut",
                (body + "--cut--\r\n").getBytes(UTF_8));
    }

    /** One field of each item of a list or an array, as text. */
    public static List<String> column(JsonNode list, String field) {
        return (list.isArray() ? list : list.get("items"))
                .valueStream()
                .map(item -> item.get(field).asString())
                .toList();
    }
}
