require './config/environment'
require 'rack/handler/webrick'
require_relative 'stored_log'

ActiveJob::Base.queue_adapter = :inline
access_log = File.open('access.log', 'a')
access_log.sync = true
trap('TERM') { exit! 0 }

# One request at a time. SQLite's driver holds Ruby's global lock while it waits for the database, so of two threads
# that write, the first could never finish and the second would time out.
Rack::Handler::WEBrick.run(
  Rack::Lock.new(Rails.application),
  Host: '127.0.0.1', Port: ARGV[0].to_i, DoNotReverseLookup: true, AccessLog: [[access_log, '%m %U %s']]
)
