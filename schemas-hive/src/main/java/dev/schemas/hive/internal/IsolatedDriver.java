package dev.schemas.hive.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Serves {@code jdbc:hive2:} URLs with Hive's driver, in a class loader that sees only the JDK. It is loaded at the
 * first connection, and logs nothing, since it would log URLs.
 */
public final class IsolatedDriver implements Driver {
    private static @Nullable Driver hive;

    static {
        try {
            DriverManager.registerDriver(new IsolatedDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith("jdbc:hive2://");
    }

    @Override
    public @Nullable Connection connect(String url, Properties settings) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        Driver driver = load();
        Thread thread = Thread.currentThread();
        ClassLoader callers = thread.getContextClassLoader();
        // Hadoop finds its settings and its XML parser through this loader.
        thread.setContextClassLoader(driver.getClass().getClassLoader());
        try {
            return driver.connect(url, settings);
        } finally {
            thread.setContextClassLoader(callers);
        }
    }

    private static synchronized Driver load() throws SQLException {
        if (hive == null) {
            try {
                URL[] jars = {unpack("hive-jdbc.jar"), unpack("slf4j-nop.jar")};
                hive = new URLClassLoader("hive-jdbc", jars, ClassLoader.getPlatformClassLoader())
                        .loadClass("org.apache.hive.jdbc.HiveDriver")
                        .asSubclass(Driver.class)
                        .getConstructor()
                        .newInstance();
            } catch (IOException | ReflectiveOperationException e) {
                throw new SQLException("Hive's driver could not be unpacked to java.io.tmpdir and loaded: " + e, e);
            }
        }
        return hive;
    }

    /** A class loader cannot read a jar inside a jar. */
    private static URL unpack(String name) throws IOException {
        Path file = Files.createTempFile("schemas-", "-" + name);
        file.toFile().deleteOnExit();
        try (InputStream in = requireNonNull(IsolatedDriver.class.getResourceAsStream(name), name);
                OutputStream out = Files.newOutputStream(file)) {
            in.transferTo(out);
        }
        return file.toUri().toURL();
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties settings) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return 4;
    }

    @Override
    public int getMinorVersion() {
        return 1;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException();
    }
}
