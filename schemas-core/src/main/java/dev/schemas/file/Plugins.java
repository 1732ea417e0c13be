package dev.schemas.file;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.file.internal.NioPaths;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds storages, compressions and formats on the class path. */
final class Plugins {
    private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]+):");
    private static final Map<String, String> STORAGE_ARTIFACTS =
            Map.of("s3", "schemas-s3", "s3a", "schemas-s3", "hdfs", "schemas-hdfs", "ftp", "schemas-ftp");
    private static final Map<String, String> FORMAT_ARTIFACTS = Map.of(
            "parquet", "schemas-parquet",
            "avro", "schemas-parquet",
            "csv", "schemas-runtime",
            "tsv", "schemas-runtime",
            "json", "schemas-runtime",
            "jsonl", "schemas-runtime",
            "ndjson", "schemas-runtime",
            "xlsx", "schemas-excel",
            "xml", "schemas-xml");
    private static final Map<String, String> COMPRESSION_ARTIFACTS =
            Map.of("zst", "schemas-parquet", "zstd", "schemas-parquet", "bz2", "schemas-parquet");
    /** Taken as plain files, these would be read as noise, or written under a name that lies. */
    private static final Set<String> OTHER_COMPRESSIONS = Set.of("xz", "lzma", "lz4", "lzo", "7z", "rar", "tar", "tgz");

    private static final List<Storage> STORAGES = load(Storage.class);
    private static final List<Compression> COMPRESSIONS = load(Compression.class);

    private Plugins() {}

    static Storage storage(String location) {
        if (schemeOf(location).equals("jdbc")) {
            throw new ValidationException(
                    "a jdbc: URL is not the location of a file; name a table with Jdbc.table(url, name)");
        }
        Storage storage = find(location).orElseThrow(() -> {
            // The rest of the location stays out of the message: it may hold a password.
            String scheme = schemeOf(location);
            return new ValidationException(
                    STORAGE_ARTIFACTS.containsKey(scheme)
                            ? "add the dependency dev.schemas:" + STORAGE_ARTIFACTS.get(scheme) + " to use " + scheme
                                    + ":// locations"
                            : "no storage on the class path reads " + scheme + ":// locations; there are: "
                                    + Messages.list(STORAGES.stream()
                                            .map(Storage::scheme)
                                            .toList())
                                    + ". Open the stream yourself and pass Locations.of(stream, format)");
        });
        storage.lack().ifPresent(lack -> {
            throw new ValidationException(lack);
        });
        return storage;
    }

    static Optional<Storage> find(String location) {
        String scheme = location.equals(Locations.STANDARD) ? "stream" : schemeOf(location);
        for (Storage storage : STORAGES) {
            if (storage.scheme().equals(scheme)) {
                return Optional.of(storage);
            }
        }
        if (!location.startsWith("://", scheme.length())) {
            return find("");
        }
        return NioPaths.isInstalled(scheme) ? find("nio:") : Optional.empty();
    }

    private static String schemeOf(String location) {
        Matcher matcher = SCHEME.matcher(location);
        return matcher.lookingAt() ? matcher.group(1).toLowerCase(Locale.ROOT) : "file";
    }

    static Optional<Compression> compression(DataFile file, String extension) {
        for (Compression compression : COMPRESSIONS) {
            if (compression.extension().equals(extension)) {
                return Optional.of(compression);
            }
        }
        requireArtifact(file, extension, COMPRESSION_ARTIFACTS);
        if (OTHER_COMPRESSIONS.contains(extension)) {
            throw new ValidationException(file + ": ." + extension
                    + " files are not supported; unpack it, or use one of: "
                    + Messages.list(
                            COMPRESSIONS.stream().map(Compression::extension).toList()));
        }
        return Optional.empty();
    }

    static boolean isFormat(String extension) {
        return Formats.BY_EXTENSION.containsKey(extension);
    }

    static FileFormat format(DataFile file, String extension) {
        FileFormat format = Formats.BY_EXTENSION.get(extension);
        if (format != null) {
            return format;
        }
        requireArtifact(file, extension, FORMAT_ARTIFACTS);
        String known = " (" + Messages.list(Formats.BY_EXTENSION.keySet()) + "); ";
        throw new ValidationException(
                file.path().equals(Locations.STANDARD)
                        ? "-: standard input and output need their format named" + known
                                + "use Csv.file(\"-\") or Locations.standard(\"csv\")"
                        : file + ": the extension does not name a format" + known
                                + "say which it is, as in Csv.file(location) or Parquet.dataset(location)");
    }

    private static void requireArtifact(DataFile file, String extension, Map<String, String> artifacts) {
        if (artifacts.containsKey(extension)) {
            throw new ValidationException(file + ": add the dependency dev.schemas:" + artifacts.get(extension)
                    + " to use ." + extension + " files");
        }
    }

    private static <T> List<T> load(Class<T> service) {
        return ServiceLoader.load(service, service.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    /** Loaded apart, since a provider may itself ask for a storage or a compression. */
    private static final class Formats {
        static final Map<String, FileFormat> BY_EXTENSION = new TreeMap<>();

        static {
            load(FormatProvider.class).forEach(provider -> BY_EXTENSION.putAll(provider.formats()));
        }
    }
}
