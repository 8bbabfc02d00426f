# Makes the changes that planted.json lists. bench/faults/planting.ts describes them.
module Planted
  CHANGES = 'planted.json'

  def self.log(event, change)
    File.write('planted.log', "#{event} #{change[:id]} #{(Time.now.to_f * 1000).round}\n", mode: 'a')
  end

  def self.matches?(request, address:, field: nil, value: '')
    return false unless User.current.logged? && request.fullpath.match?(address)

    field.nil? || request.request_parameters.dig(*field.scan(/\w+/))&.match?(value)
  end

  module Validation
    def valid?(*)
      super
      change = Thread.current[:planted]
      errors.add(:name, :invalid) if change&.dig(:effect) == 'refuse' && new_record? && respond_to?(:name)
      if change&.dig(:effect) == 'skip-check'
        Planted.log('triggered', change) if errors.delete(change[:requests][:field].scan(/\w+/).last.to_sym).present?
      end
      errors.empty?
    end
  end

  module Controller
    private

    def plant(&action)
      changes = File.exist?(CHANGES) ? JSON.parse(File.read(CHANGES), symbolize_names: true) : []
      requested = changes.select { |change| change[:requests] && Planted.matches?(request, **change[:requests]) }
      requested.each { |change| Planted.log('requested', change) }
      answer_planted(requested.find { |change| change[:effect] }, &action)
      changes.each { |change| edit_planted(change, **change[:edit]) if change[:edit] }
    ensure
      Thread.current[:planted] = nil
    end

    def answer_planted(change)
      Thread.current[:planted] = change
      effect = change&.dig(:effect)
      Planted.log('triggered', change) unless [nil, 'skip-check'].include?(effect)
      case effect
      when 'crash' then raise NoMethodError, "undefined method `name' for nil:NilClass"
      when 'error-page' then render file: Rails.public_path.join('500.html'), layout: false
      when 'drop' then ActiveRecord::Base.transaction { yield; raise ActiveRecord::Rollback }
      else yield
      end
    end

    def edit_planted(change, page:, find:, put:)
      return unless response.media_type == 'text/html' && request.fullpath.match?(page) && response.body.match?(find)

      response.body = response.body.gsub(Regexp.new(find), put)
      Planted.log('shown', change)
    end
  end
end

Rails.application.config.after_initialize do
  ActiveRecord::Base.prepend Planted::Validation
  ApplicationController.include Planted::Controller
  ApplicationController.around_action :plant
end
