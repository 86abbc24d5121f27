#include "store/journal.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/json.h"

static const char trace_end[] = "\n]}\n";

void lt_journal_init(LtJournal *journal, const LtAllocator *allocator) {
    *journal = (LtJournal){.event = {.allocator = allocator}, .start_ms = lt_clock_ms()};
    lt_mutex_init(&journal->mutex);
}

bool lt_journal_open_log(LtJournal *journal, const char *path) {
    journal->log = lt_stream_open(path, "wb");
    return journal->log != NULL;
}

bool lt_journal_open_trace(LtJournal *journal, const char *path) {
    journal->trace = lt_stream_open(path, "wb");
    if (!journal->trace) return false;
    journal->trace_seeks = ftell(journal->trace) == 0;
    fputs("{\"displayTimeUnit\": \"ms\", \"traceEvents\": [\n"
          "{\"ph\": \"M\", \"name\": \"process_name\", \"pid\": 1, \"tid\": 0, \"args\": {\"name\": \"Lantern\"}}",
          journal->trace);
    lt_journal_name_thread(journal, 0, "main");
    return true;
}

void lt_journal_close(LtJournal *journal) {
    lt_mutex_lock(&journal->mutex);
    if (journal->trace) {
        fputs(trace_end, journal->trace);
        fclose(journal->trace);
    }
    if (journal->log) fclose(journal->log);
    journal->log = journal->trace = NULL;
    lt_mutex_unlock(&journal->mutex);
}

void lt_journal_destroy(LtJournal *journal) {
    lt_journal_close(journal);
    lt_buffer_free(&journal->event);
    lt_mutex_destroy(&journal->mutex);
}

void lt_journal_log(LtJournal *journal, const char *format, ...) {
    lt_mutex_lock(&journal->mutex);
    if (journal->log) {
        va_list arguments;
        va_start(arguments, format);
        const long long time_ms = (long long)(lt_clock_ms() - journal->start_ms);
        fprintf(journal->log, "%5lld.%03lld  ", time_ms / 1000, time_ms % 1000); /* %f follows the locale */
        vfprintf(journal->log, format, arguments);
        fputc('\n', journal->log);
        fflush(journal->log);
        va_end(arguments);
    }
    lt_mutex_unlock(&journal->mutex);
}

static LtJson begin_event(LtJournal *journal, const char *phase, const char *name, int thread) {
    LtJson json = {.allocator = journal->event.allocator};
    lt_json_begin_object(&json, NULL);
    lt_json_string(&json, "ph", phase);
    lt_json_string(&json, "name", name);
    lt_json_integer(&json, "pid", 1);
    lt_json_integer(&json, "tid", thread);
    return json;
}

/* Each event overwrites the end and adds it anew, so that a game that is killed still leaves whole JSON. */
static void write_event(const LtJournal *journal, const char *event) {
    fprintf(journal->trace, ",\n%s%s", event, journal->trace_seeks ? trace_end : "");
    fflush(journal->trace);
    if (journal->trace_seeks) fseek(journal->trace, 1 - (long)sizeof trace_end, SEEK_CUR);
}

static void end_event(LtJournal *journal, LtJson *json, const char *key, const char *value) {
    if (value) {
        lt_json_begin_object(json, "args");
        lt_json_string(json, key, value);
        lt_json_end(json);
    }
    lt_json_end(json);
    lt_buffer_truncate(&journal->event, 0);
    lt_json_finish(json, LT_JSON_ONE_LINE, &journal->event);
    if (journal->event.failed) {
        lt_buffer_free(&journal->event);
    } else {
        write_event(journal, lt_buffer_string(&journal->event));
    }
}

void lt_journal_trace(LtJournal *journal, LtTraceEvent event) {
    lt_mutex_lock(&journal->mutex);
    if (journal->trace) {
        const bool lasted = event.start_ms != 0;
        const int64_t now_us = (int64_t)((lt_clock_ms() - journal->start_ms) * 1000);
        const int64_t start_us = lasted ? (int64_t)((event.start_ms - journal->start_ms) * 1000) : now_us;
        char name[LT_CAUSE_SIZE];
        snprintf(name, sizeof name, "%s %s", event.category, event.subject);

        LtJson json = begin_event(journal, lasted ? "X" : "i", name, event.thread);
        lt_json_string(&json, "cat", event.category);
        lt_json_integer(&json, "ts", start_us);
        if (lasted) lt_json_integer(&json, "dur", now_us - start_us);
        end_event(journal, &json, "type", event.type);
    }
    lt_mutex_unlock(&journal->mutex);
}

void lt_journal_name_thread(LtJournal *journal, int thread, const char *name) {
    lt_mutex_lock(&journal->mutex);
    if (journal->trace) {
        LtJson json = begin_event(journal, "M", "thread_name", thread);
        end_event(journal, &json, "name", name);
    }
    lt_mutex_unlock(&journal->mutex);
}

bool lt_journal_is_new_message(LtJournal *journal, const char *message) {
    const uint64_t hash = lt_hash_string(0, message);
    bool is_new = true;
    lt_mutex_lock(&journal->mutex);
    for (size_t i = 0; i < LT_REMEMBERED_MISUSES; i++) is_new = is_new && journal->recent[i] != hash;
    if (is_new) journal->recent[journal->recent_count++ % LT_REMEMBERED_MISUSES] = hash;
    lt_mutex_unlock(&journal->mutex);
    return is_new;
}
