openapi: 3.1.0
info:
  title: loglens
  version: "1"
  description: |
    The API of `loglens serve`. Answers may gain fields. A request from another site's page, or with no token
    set one whose Host is not loopback, gets 403. An OpenSearch store that is down gives 503.
servers:
  - url: http://127.0.0.1:8427
security: [{token: []}, {}]
paths:
  /healthz:
    get:
      operationId: health
      summary: Say that the server is alive
      security: []
      responses:
        "200": {description: It is., content: {text/plain: {schema: {type: string}}}}
  /metrics:
    get:
      operationId: metrics
      summary: Give Prometheus metrics
      responses:
        "200": {description: Metrics named loglens_*., content: {text/plain: {schema: {type: string}}}}
        "401": {$ref: "#/components/responses/NoToken"}
  /api/v1/uploads:
    post:
      operationId: upload
      summary: Send logs to be analysed into a store of their own
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                file:
                  type: array
                  description: Logs or archives. A file name may have folders.
                  items: {type: string, format: binary}
                text: {type: string, description: Pasted text. It is read as paste.txt.}
      responses:
        "202":
          description: The upload is queued.
          headers: {Location: {schema: {type: string}}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Upload"}}}
        "400": {$ref: "#/components/responses/Bad"}
        "401": {$ref: "#/components/responses/NoToken"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Busy"}
    get:
      operationId: listUploads
      summary: List the uploads, the newest first
      parameters:
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: One page of them, without results.
          content:
            application/json:
              schema:
                type: object
                required: [total, uploads]
                properties:
                  total: {type: integer}
                  uploads: {type: array, items: {$ref: "#/components/schemas/Upload"}}
        "400": {$ref: "#/components/responses/Bad"}
        "401": {$ref: "#/components/responses/NoToken"}
  /api/v1/uploads/{id}:
    get:
      operationId: getUpload
      summary: Give an upload's state, and once it is done its report
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "200": {description: The upload., content: {application/json: {schema: {$ref: "#/components/schemas/Upload"}}}}
        "401": {$ref: "#/components/responses/NoToken"}
        "404": {$ref: "#/components/responses/Unknown"}
    delete:
      operationId: deleteUpload
      summary: Stop an upload if it is pending, and delete all of it
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "204": {description: It is gone.}
        "401": {$ref: "#/components/responses/NoToken"}
        "404": {$ref: "#/components/responses/Unknown"}
  /api/v1/incidents:
    get:
      operationId: listIncidents
      summary: Give the report, with one page of its incidents
      parameters:
        - {$ref: "#/components/parameters/upload"}
        - {$ref: "#/components/parameters/words"}
        - {$ref: "#/components/parameters/status"}
        - {$ref: "#/components/parameters/triage"}
        - {$ref: "#/components/parameters/category"}
        - {$ref: "#/components/parameters/cause"}
        - {$ref: "#/components/parameters/day"}
        - {$ref: "#/components/parameters/project"}
        - {$ref: "#/components/parameters/host"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200": {description: "The report, with total, offset and limit.", content: {application/json: {schema: {$ref: "#/components/schemas/Report"}}}}
        "400": {$ref: "#/components/responses/Bad"}
        "401": {$ref: "#/components/responses/NoToken"}
        "404": {$ref: "#/components/responses/Unknown"}
        "409": {$ref: "#/components/responses/NotDone"}
  /api/v1/incidents/{id}:
    get:
      operationId: getIncident
      summary: Give one incident
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {$ref: "#/components/parameters/upload"}
      responses:
        "200": {description: The incident., content: {application/json: {schema: {$ref: "#/components/schemas/Incident"}}}}
        "401": {$ref: "#/components/responses/NoToken"}
        "404": {$ref: "#/components/responses/Unknown"}
        "409": {$ref: "#/components/responses/NotDone"}
  /api/v1/incidents/{id}/ack:
    post:
      operationId: acknowledge
      summary: "Say that somebody has an incident in hand"
      parameters: [{$ref: "#/components/parameters/id"}]
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {by: {type: string, maxLength: 200, default: web}, note: {type: string, maxLength: 2000}}}
      responses:
        "200": {description: The incident as it is now., content: {application/json: {schema: {$ref: "#/components/schemas/Incident"}}}}
        "400": {$ref: "#/components/responses/Bad"}
        "401": {$ref: "#/components/responses/NoToken"}
        "404": {$ref: "#/components/responses/Unknown"}
        "409": {$ref: "#/components/responses/NotOwn"}
  /api/v1/incidents/{id}/close:
    post:
      operationId: close
      summary: "Count an incident as resolved, and end its alert"
      parameters: [{$ref: "#/components/parameters/id"}]
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {by: {type: string, maxLength: 200, default: web}, note: {type: string, maxLength: 2000}}}
      responses:
        "200": {description: The incident as it is now., content: {application/json: {schema: {$ref: "#/components/schemas/Incident"}}}}
        "400": {$ref: "#/components/responses/Bad"}
        "401": {$ref: "#/components/responses/NoToken"}
        "404": {$ref: "#/components/responses/Unknown"}
        "409": {$ref: "#/components/responses/NotOwn"}
  /api/v1/incidents/{id}/reopen:
    post:
      operationId: reopen
      summary: "Take back an ack or a close, and the mutes that name the incident"
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "200": {description: The incident as it is now., content: {application/json: {schema: {$ref: "#/components/schemas/Incident"}}}}
        "400": {$ref: "#/components/responses/Bad"}
        "401": {$ref: "#/components/responses/NoToken"}
        "404": {$ref: "#/components/responses/Unknown"}
        "409": {$ref: "#/components/responses/NotOwn"}
  /api/v1/mutes:
    get:
      operationId: listMutes
      summary: List the mutes in force, the first to end first
      responses:
        "200":
          description: All of them.
          content:
            application/json:
              schema: {type: object, required: [mutes], properties: {mutes: {type: array, items: {$ref: "#/components/schemas/Mute"}}}}
        "401": {$ref: "#/components/responses/NoToken"}
    post:
      operationId: mute
      summary: Send no alerts for what matches each of what, signature and project that is given
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [until]
              properties:
                what: {type: string, description: "An incident's ID, or a whole name or UUID."}
                signature: {type: string}
                project: {type: string}
                until: {type: string, description: "A length of time such as 2h, a date, or an RFC 3339 time."}
                by: {type: string, maxLength: 200, default: web}
                note: {type: string, maxLength: 2000}
      responses:
        "200": {description: The mute. It replaces an earlier one of the same scope., content: {application/json: {schema: {$ref: "#/components/schemas/Mute"}}}}
        "400": {$ref: "#/components/responses/Bad"}
        "401": {$ref: "#/components/responses/NoToken"}
        "409": {$ref: "#/components/responses/NotOwn"}
  /api/v1/mutes/{id}:
    delete:
      operationId: unmute
      summary: End a mute
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "204": {description: It has ended.}
        "400": {$ref: "#/components/responses/Bad"}
        "401": {$ref: "#/components/responses/NoToken"}
        "404": {$ref: "#/components/responses/Unknown"}
        "409": {$ref: "#/components/responses/NotOwn"}
  /api/v1/timeline:
    get:
      operationId: timeline
      summary: Give the operations on one subject, healthy ones too, as steps beside their usual times
      parameters:
        - {$ref: "#/components/parameters/upload"}
        - {name: what, in: query, required: true, description: "A whole name or UUID, a request ID, or an incident's ID.", schema: {type: string}}
        - {name: limit, in: query, description: The newest so many., schema: {type: integer, minimum: 1, maximum: 50, default: 10}}
        - {$ref: "#/components/parameters/project"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
      responses:
        "200":
          description: The oldest first. There may be none.
          content:
            application/json:
              schema:
                type: object
                required: [schema, operations]
                properties:
                  schema: {type: integer}
                  operations: {type: array, items: {$ref: "#/components/schemas/Operation"}}
        "400": {$ref: "#/components/responses/Bad"}
        "401": {$ref: "#/components/responses/NoToken"}
        "404": {$ref: "#/components/responses/Unknown"}
        "409": {$ref: "#/components/responses/NotDone"}
        "429": {$ref: "#/components/responses/Busy"}
  /api/v1/search:
    get:
      operationId: search
      summary: Search the records
      parameters:
        - {$ref: "#/components/parameters/upload"}
        - {name: q, in: query, description: A query as for `loglens search`. An empty one matches all., schema: {type: string, maxLength: 4096}}
        - {name: context, in: query, description: Records to give on each side of a hit., schema: {type: integer, minimum: 0, maximum: 20, default: 0}}
        - {name: order, in: query, schema: {type: string, enum: [oldest, newest], default: oldest}}
        - {$ref: "#/components/parameters/project"}
        - {$ref: "#/components/parameters/host"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {$ref: "#/components/parameters/offset"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: One page of the hits.
          content:
            application/json:
              schema:
                type: object
                required: [total, offset, limit, records]
                properties:
                  total: {type: integer}
                  offset: {type: integer}
                  limit: {type: integer}
                  warning: {type: string, description: Set if a damaged part of the store was left out.}
                  records: {type: array, items: {$ref: "#/components/schemas/Record"}}
        "400": {$ref: "#/components/responses/Bad"}
        "401": {$ref: "#/components/responses/NoToken"}
        "404": {$ref: "#/components/responses/Unknown"}
        "409": {$ref: "#/components/responses/NotDone"}
        "429": {$ref: "#/components/responses/Busy"}
  /api/v1/report:
    get:
      operationId: downloadReport
      summary: Give a report as a file to send on
      parameters:
        - {$ref: "#/components/parameters/upload"}
        - {name: format, in: query, schema: {type: string, enum: [html, markdown, json], default: html}}
        - {name: id, in: query, description: "Only this incident, in full.", schema: {type: string}}
        - {name: anonymize, in: query, description: "Replace addresses and host, user and project names.", schema: {type: boolean, default: false}}
        - {$ref: "#/components/parameters/words"}
        - {$ref: "#/components/parameters/status"}
        - {$ref: "#/components/parameters/triage"}
        - {$ref: "#/components/parameters/category"}
        - {$ref: "#/components/parameters/cause"}
        - {$ref: "#/components/parameters/day"}
        - {$ref: "#/components/parameters/project"}
        - {$ref: "#/components/parameters/host"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
      responses:
        "200":
          description: An attachment.
          content:
            text/html: {schema: {type: string}}
            text/markdown: {schema: {type: string}}
            application/json: {schema: {$ref: "#/components/schemas/Report"}}
        "400": {$ref: "#/components/responses/Bad"}
        "401": {$ref: "#/components/responses/NoToken"}
        "404": {$ref: "#/components/responses/Unknown"}
        "409": {$ref: "#/components/responses/NotDone"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: "The value of LOGLENS_TOKEN, where the server has one."}
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string}}
    upload: {name: upload, in: query, description: Ask this upload and not the server's store., schema: {type: string}}
    words: {name: q, in: query, description: "A name, an ID or its beginning, and words, with typos forgiven.", schema: {type: string, maxLength: 4096}}
    status: {name: status, in: query, schema: {type: array, items: {type: string, enum: [failed, stuck, recovered]}}}
    triage: {name: triage, in: query, schema: {type: array, items: {type: string, enum: [none, acknowledged, muted, closed]}}}
    category: {name: category, in: query, description: Such as quota., schema: {type: array, items: {type: string}}}
    cause: {name: cause, in: query, description: The ID of the finding's signature., schema: {type: string}}
    day: {name: day, in: query, description: "The date of the failure, in the server's zone.", schema: {type: string, format: date}}
    project: {name: project, in: query, description: A name or ID. Other tenants are left out., schema: {type: string}}
    host: {name: host, in: query, schema: {type: string}}
    since: {name: since, in: query, description: "An age such as 2h, a date, or an RFC 3339 time.", schema: {type: string}}
    until: {name: until, in: query, description: As since., schema: {type: string}}
    offset: {name: offset, in: query, schema: {type: integer, minimum: 0, maximum: 100000, default: 0}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
  responses:
    Bad:
      description: A parameter or the body is wrong, a query costs too much, or the client is too slow.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    NoToken:
      description: The token is missing or wrong.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Unknown:
      description: There is no such upload, incident or mute.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    NotDone:
      description: The upload is pending or has failed.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    NotOwn:
      description: The request names an upload, or the server's store is not there yet.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    TooLarge:
      description: The upload is past --max-upload, or all together would be past --max-disk.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Busy:
      description: Too many uploads or searches are under way.
      headers: {Retry-After: {schema: {type: integer}}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
  schemas:
    Error:
      type: object
      required: [error]
      properties:
        error: {type: string}
    Time: {type: [string, "null"], format: date-time}
    Upload:
      type: object
      required: [id, state, error, name, files, bytes, created, progress, incidents, unresolved, problems]
      properties:
        id: {type: string}
        state: {type: string, enum: [queued, running, done, failed]}
        error: {type: string}
        name: {type: string, description: The first file or folder.}
        files: {type: integer}
        bytes: {type: integer}
        created: {type: string, format: date-time}
        progress: {type: integer, description: The percentage analysed.}
        incidents: {type: integer}
        unresolved: {type: integer}
        problems: {type: integer, description: How many files could not be read to their end.}
        result: {$ref: "#/components/schemas/Report"}
    Report:
      type: [object, "null"]
      description: What `loglens diagnose --format json` prints. An upload's is null until it is done.
      required: [schema, incidents, open, other_errors, inputs]
      properties:
        total: {type: integer, description: "In a paged answer, how many incidents match."}
        offset: {type: integer}
        limit: {type: integer}
        schema: {type: integer}
        incidents: {type: array, items: {$ref: "#/components/schemas/Incident"}}
        open:
          type: array
          items:
            type: object
            required: [subject, waiting_on, since]
            properties:
              subject: {$ref: "#/components/schemas/Subject"}
              waiting_on: {type: string}
              since: {$ref: "#/components/schemas/Time"}
        other_errors:
          type: array
          items:
            type: object
            required: [service, title, count, evidence]
            properties:
              service: {type: string}
              title: {type: string}
              count: {type: integer}
              evidence: {$ref: "#/components/schemas/Evidence"}
        inputs:
          type: array
          items:
            type: object
            required: [file, format, host, first, last, lines, records, problem]
            properties:
              file: {type: string}
              format: {type: string}
              host: {type: string}
              first: {$ref: "#/components/schemas/Time"}
              last: {$ref: "#/components/schemas/Time"}
              lines: {type: integer}
              records: {type: integer}
              problem: {type: string}
    Subject:
      type: object
      required: [kind, name, id, project, user, deleted]
      properties:
        kind: {type: string, enum: [stack, cluster, machine, pod, node, service, unknown]}
        name: {type: string}
        id: {type: string}
        project: {type: string}
        user: {type: string}
        deleted: {type: boolean}
    Incident:
      type: object
      required: [id, subject, status, verdict, finding, symptoms, next_steps, request_ids]
      properties:
        id: {type: string}
        subject: {$ref: "#/components/schemas/Subject"}
        status: {type: string, enum: [failed, stuck, recovered]}
        verdict: {type: string, enum: [root-cause, unrecognised, symptoms-only]}
        finding:
          type: object
          required: [signature, category, title, resource, evidence]
          properties:
            signature: {type: string}
            category: {type: string}
            title: {type: string}
            resource: {type: string}
            evidence: {$ref: "#/components/schemas/Evidence"}
        symptoms:
          type: array
          items:
            type: object
            required: [signature, title, count, evidence]
            properties:
              signature: {type: string}
              title: {type: string}
              count: {type: integer}
              evidence: {$ref: "#/components/schemas/Evidence"}
        next_steps: {type: array, items: {type: string}}
        request_ids: {type: array, items: {type: string}}
        unusual: {$ref: "#/components/schemas/Evidence"}
        triage:
          type: object
          required: [state, by, at, until, note]
          properties:
            state: {type: string, enum: [acknowledged, muted, closed]}
            by: {type: string}
            at: {$ref: "#/components/schemas/Time"}
            until: {$ref: "#/components/schemas/Time"}
            note: {type: string}
    Operation:
      type: object
      required: [subject, action, state, started, ended, usual_seconds, good_runs, steps]
      properties:
        subject: {$ref: "#/components/schemas/Subject"}
        action: {type: string}
        state: {type: string, enum: [complete, running, stuck, failed, cancelled]}
        started: {$ref: "#/components/schemas/Time"}
        ended: {$ref: "#/components/schemas/Time"}
        usual_seconds: {type: [number, "null"]}
        good_runs: {type: integer}
        incident: {type: string}
        steps:
          type: array
          items:
            type: object
            required: [path, kind, state, started, ended, usual_seconds, usual_start_seconds]
            properties:
              path: {type: array, items: {type: string}}
              kind: {type: string}
              state: {type: string, enum: [complete, running, begun, failed, cancelled]}
              started: {$ref: "#/components/schemas/Time"}
              ended: {$ref: "#/components/schemas/Time"}
              usual_seconds: {type: [number, "null"]}
              usual_start_seconds: {type: [number, "null"]}
              waiting: {type: boolean}
    Mute:
      type: object
      required: [id, state, by, at, until, note]
      properties:
        id: {type: string}
        state: {type: string, enum: [muted]}
        by: {type: string}
        at: {$ref: "#/components/schemas/Time"}
        until: {$ref: "#/components/schemas/Time"}
        note: {type: string}
        what: {type: string}
        signature: {type: string}
        project: {type: string}
        owner: {type: string, description: "The project whose name what was, if the logs told."}
    Evidence:
      type: array
      items:
        type: object
        required: [file, line, host, time, text]
        properties:
          file: {type: string, description: "The name that it was uploaded with; inside an archive, archive!member."}
          line: {type: integer}
          host: {type: string}
          time: {$ref: "#/components/schemas/Time"}
          text: {type: string}
    Record:
      type: object
      required: [file, line, lines, time, level, service, host, request_id, text, message]
      properties:
        file: {type: string}
        line: {type: integer}
        lines: {type: integer}
        time: {$ref: "#/components/schemas/Time"}
        level: {type: string}
        service: {type: string}
        host: {type: string}
        request_id: {type: string}
        text: {type: string}
        message: {type: string}
        before: {type: array, items: {$ref: "#/components/schemas/Record"}}
        after: {type: array, items: {$ref: "#/components/schemas/Record"}}
