package dev.tripcount.notify.forge;

import java.net.URI;

/**
 * A project's repository, and the token with which it is written to.
 *
 * @param apiUrl with no final slash
 * @param siteUrl this server, as it was reached when this was saved
 */
record Forge(String id, String project, Kind kind, String apiUrl, String repository, String token, String siteUrl) {
    public enum Kind {
        GITHUB("GitHub", "https://api.github.com"),
        GITLAB("GitLab", "https://gitlab.com/api/v4"),
        GITEA("Gitea or Forgejo", "https://codeberg.org/api/v1");

        private final String title;
        private final String example;

        Kind(String title, String example) {
            this.title = title;
            this.example = example;
        }

        public String title() {
            return title;
        }

        /** Of an API's address. */
        public String example() {
            return example;
        }
    }

    URI url(String path) {
        return URI.create(apiUrl + path);
    }

    @Override
    public String toString() {
        return kind + " " + repository;
    }
}
