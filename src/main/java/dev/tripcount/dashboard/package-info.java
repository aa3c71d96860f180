/** The pages that join several features: home, upload and a project's page. */
@NullMarked
package dev.tripcount.dashboard;

import org.jspecify.annotations.NullMarked;
