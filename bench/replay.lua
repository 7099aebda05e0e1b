-- For wrk: sends the requests in a file in turn, then prints the count, the seconds and the failures.
local requests = {}
local sent = 0

function init(args)
  for request in io.open(args[1]):read("*a"):gmatch(".-\r\n\r\n") do
    requests[#requests + 1] = request
  end
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end

function done(summary)
  local errors = summary.errors
  local failures = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  print(string.format("%d %f %d", summary.requests, summary.duration / 1e6, failures))
end
